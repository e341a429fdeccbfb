package dev.quadrille.api;

/** The numbers from {@code lower} to {@code upper}; either may be infinite. */
public record Interval(double lower, double upper) {
    public static final Interval REAL_LINE = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    public Interval {
        if (!(lower <= upper)) {
            throw new IllegalArgumentException("[" + lower + ", " + upper + "] is not an interval");
        }
    }

    public boolean contains(double x) {
        return lower <= x && x <= upper;
    }

    public boolean isBounded() {
        return Double.isFinite(lower) && Double.isFinite(upper);
    }
}
