package dev.quadrille.api.model;

/** A bound on an output's numerical error: {@code absolute + relative * |value|}. */
public record Accuracy(double relative, double absolute) {
    /** A few roundings of the output itself. */
    public static final Accuracy ROUNDING = new Accuracy(16 * Math.ulp(1.0), 0);

    public double at(double value) {
        return absolute + relative * Math.abs(value);
    }
}
