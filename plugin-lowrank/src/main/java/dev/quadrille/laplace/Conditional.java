package dev.quadrille.laplace;

import dev.quadrille.api.Interval;
import dev.quadrille.numerics.probability.Normal;
import dev.quadrille.numerics.probability.TruncatedGaussian;

/**
 * One standard variable's prior times exp(slope u - precision u^2 / 2). It is drawn from a normal input, whose tails
 * may be stretched, to input sqrt(1 + stretch input^2), so that importance weights stay bounded.
 */
final class Conditional {
    /** A truncated Gaussian needs some curvature; this much changes a flat law by half a percent. */
    private static final double LEAST_PRECISION = 0.01;
    /** A mean farther than this many deviations outside the bounds would cost digits, and not change the shape. */
    private static final double FARTHEST = 1e3;
    /** Bounds this many deviations away do not matter, even to a stretched input. */
    private static final double OUT_OF_REACH = 38;

    private static final Interval BOX = new Interval(-1, 1);

    private final boolean bounded;
    private final double mean;
    private final double std;

    Conditional(boolean bounded, double precision, double slope) {
        this.bounded = bounded;
        double curvature = bounded ? Math.max(precision, LEAST_PRECISION) : precision + 1;
        double slopeAtBound = Math.abs(slope) - curvature;
        if (bounded && slopeAtBound > FARTHEST * Math.sqrt(curvature)) {
            std = FARTHEST / slopeAtBound;
            mean = Math.copySign(1 + FARTHEST * std, slope);
        } else {
            std = 1 / Math.sqrt(curvature);
            mean = slope / curvature;
        }
    }

    /** The highest point, kept a little inside the bounds. */
    double mode() {
        return bounded ? Math.max(-1 + 1e-9, Math.min(1 - 1e-9, mean)) : mean;
    }

    double std() {
        return std;
    }

    /**
     * Sets a variable from its input, or reads it, and gives the log of this law's density over the prior's there.
     *
     * @param draws whether {@code values[at]} is the input, to be replaced
     * @param stretch 0 for none
     */
    double visit(double[] values, int at, boolean draws, double stretch) {
        TruncatedGaussian truncated = bounded && 1 - Math.abs(mean) < OUT_OF_REACH * std
                ? TruncatedGaussian.of(mean, std, BOX).overNormal()
                : null;
        double z;
        double square;
        if (draws) {
            square = values[at] * values[at];
            z = Math.clamp(values[at] * Math.sqrt(1 + stretch * square), -OUT_OF_REACH, OUT_OF_REACH);
            values[at] = truncated == null ? mean + std * z : truncated.fromStandard(z);
        } else {
            z = truncated == null || stretch == 0
                    ? (values[at] - mean) / std
                    : Math.clamp(truncated.toNormal(values[at]), -OUT_OF_REACH, OUT_OF_REACH);
            square = 2 * z * z / (1 + Math.sqrt(1 + 4 * stretch * z * z));
        }
        double u = values[at];
        double slope = (1 + 2 * stretch * square) / Math.sqrt(1 + stretch * square);
        double logDensity = truncated == null
                ? Normal.logDensity(0) - square / 2 - Math.log(std * slope)
                : truncated.logDensity(u) + (z * z - square) / 2 - Math.log(slope);
        return logDensity - (bounded ? -Math.log(2) : Normal.logDensity(u));
    }
}
