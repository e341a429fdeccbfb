package dev.quadrille.engine.noise;

import dev.quadrille.numerics.probability.Normal;
import java.util.random.RandomGenerator;

/** The law of z, a residual over its sigma: its density is exp(logNormaliser - cost(z)). */
public enum Distribution {
    NORMAL,
    /** Sigma is its scale: the mean size of a residual, and the standard deviation over sqrt(2). */
    LAPLACE,
    /** The row is solved, for a sigma to read, but compared with nothing. */
    NONE;

    /** Rounding the kink of |z| so much gives Gauss-Newton about the Fisher information, on average. */
    private static final double ROUNDING = 0.6;

    double cost(double z) {
        return this == LAPLACE ? Math.abs(z) : z * z / 2;
    }

    double logNormaliser() {
        return this == LAPLACE ? -StrictMath.log(2) : -StrictMath.log(2 * Math.PI) / 2;
    }

    /** The r whose r^2 / 2 is the cost; for the Laplace law, the rounded sqrt(c^2 + z^2) - c. */
    double root(double z) {
        return this == LAPLACE ? z * Math.sqrt(2 / (Math.sqrt(ROUNDING * ROUNDING + z * z) + ROUNDING)) : z;
    }

    /** The size of a standard normal number that is as rare. */
    double normalScore(double z) {
        return this == LAPLACE
                ? -Normal.quantileOf(Math.max(Double.MIN_NORMAL, StrictMath.exp(-Math.abs(z)) / 2))
                : Math.abs(z);
    }

    double draw(RandomGenerator random) {
        return this == LAPLACE ? (random.nextBoolean() ? 1 : -1) * random.nextExponential() : random.nextGaussian();
    }
}
