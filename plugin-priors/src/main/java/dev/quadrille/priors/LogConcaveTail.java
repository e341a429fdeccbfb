package dev.quadrille.priors;

import java.util.function.IntToDoubleFunction;

/**
 * The lower tail of a variable u on the real line whose log density is concave. The log of the tail's probability is
 * then concave too, so Newton's method finds a quantile from any start. Logs keep the far tail from underflowing.
 */
interface LogConcaveTail {
    /** Below this, the library's probabilities lose digits to underflow. */
    double LEAST_PROBABILITY = 1e-280;

    int MOST_STEPS = 200;

    double logDensity(double u);

    /** The derivative of {@link #logDensity}. */
    double score(double u);

    /** The probability below u, or less than {@link #LEAST_PROBABILITY} where {@link #farRatio} is to be used. */
    double probability(double u);

    /** The probability divided by the density, far out in the tail. */
    double farRatio(double u);

    /** The u below which lies a probability of at most 1/2. */
    default double quantile(double logProbability, double guess) {
        if (logProbability == Double.NEGATIVE_INFINITY) {
            return logProbability;
        }
        double u = guess;
        for (int steps = 0; steps < MOST_STEPS; steps++) {
            double probability = probability(u);
            double logDensity = logDensity(u);
            double ratio;
            double excess;
            if (probability < LEAST_PROBABILITY) {
                ratio = farRatio(u);
                excess = logDensity + Math.log(ratio) - logProbability;
            } else {
                ratio = probability * Math.exp(-logDensity);
                excess = Math.log(probability) - logProbability;
            }
            // Halley's correction, where it is small enough to be trusted.
            double bend = excess * (1 - score(u) * ratio) / 2;
            double step = excess * ratio / (1 + Math.max(-0.5, bend));
            u -= step;
            if (Math.abs(excess) < 1e-6 || Math.abs(step) <= 4 * Math.ulp(u)) {
                return u;
            }
        }
        throw new ArithmeticException("no quantile of " + this + " at the log probability " + logProbability);
    }

    /** 1 + r(0) + r(0) r(1) + ..., for ratios below 1 in size. */
    static double series(IntToDoubleFunction ratio) {
        double sum = 1;
        double term = 1;
        for (int k = 0; Math.abs(term) > 1e-17 * sum; k++) {
            term *= ratio.applyAsDouble(k);
            sum += term;
        }
        return sum;
    }
}
