package dev.quadrille.engine.noise;

/** The noise of a measurement that is yet to be made; an unknown noise level multiplies its deviation. */
public record NewNoise(double mean, double absolute, double relative) {
    public double deviationAt(double value) {
        return relative == 0 ? absolute : Math.hypot(absolute, relative * value);
    }
}
