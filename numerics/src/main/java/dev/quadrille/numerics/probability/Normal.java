package dev.quadrille.numerics.probability;

import dev.quadrille.api.prior.StandardVariable;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErfc;

/** N(0, 1), with probabilities as logarithms: they underflow beyond 38, and quadrature nodes lie farther out. */
public final class Normal {
    private static final double ROOT_2 = Math.sqrt(2);
    private static final double LOG_ROOT_2_PI = Math.log(2 * Math.PI) / 2;
    private static final double LEAST_LOG = -700;

    private Normal() {}

    public static double logDensity(double z) {
        return -z * z / 2 - LOG_ROOT_2_PI;
    }

    /** The log of the probability below z. */
    public static double logBelow(double z) {
        return z < 0 ? Math.log(Erfcx.value(-z / ROOT_2) / 2) - z * z / 2 : Math.log1p(-Erfc.value(z / ROOT_2) / 2);
    }

    /** The inverse of {@link #logBelow}, accurate for probabilities up to about 1/2. */
    public static double quantile(double logProbability) {
        if (logProbability > LEAST_LOG) {
            return quantileOf(Math.exp(logProbability));
        }
        // Newton's method; the slope of logBelow is -z - 1/z, to 1e-6.
        double z = -Math.sqrt(-2 * logProbability);
        for (int step = 0; step < 4 && Double.isFinite(z); step++) {
            z += (logBelow(z) - logProbability) / (z + 1 / z);
        }
        return z;
    }

    /** The log of the probability that a standard variable lies farther out than this value, on its side of 0. */
    public static double logTail(StandardVariable variable, double value) {
        double distance = Math.abs(value);
        return variable == StandardVariable.NORMAL ? logBelow(-distance) : Math.log((1 - distance) / 2);
    }

    /** The z below which lies a probability. */
    public static double quantileOf(double probability) {
        return -ROOT_2 * InverseErfc.value(2 * probability);
    }

    /** log(a + b) from the logs of a and b. */
    public static double logSum(double logA, double logB) {
        double larger = Math.max(logA, logB);
        return Double.isInfinite(larger) ? larger : larger + Math.log1p(Math.exp(-Math.abs(logA - logB)));
    }

    /** The number in (-1, 1) that has the same probability below it as z, under the uniform law. */
    public static double toUniform(double z) {
        return Math.copySign(1 - Math.max(Erfc.value(Math.abs(z) / ROOT_2), Math.ulp(1.0)), z);
    }

    /** The inverse of {@link #toUniform}. */
    public static double fromUniform(double u) {
        return Math.copySign(quantileOf(Math.max(1 - Math.abs(u), Math.ulp(1.0)) / 2), u);
    }
}
