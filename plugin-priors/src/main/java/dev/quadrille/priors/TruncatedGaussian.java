package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;

/**
 * N(mean, std^2) on an interval, which in standard deviations from the mean is [a, b].
 *
 * @param logMass the log of the probability that the interval had before truncation
 */
record TruncatedGaussian(
        StandardVariable standard, double mean, double std, Interval support, End lower, End upper, double logMass)
        implements Law {
    /** Where the density falls further (a hundredfold, about 3 deviations), the normal variable needs fewer nodes. */
    private static final double STEEPEST_UNIFORM = 4.6;

    /** An end of the interval at z standard deviations, with the logs of the probabilities below and above it. */
    record End(double z, double logBelow, double logAbove) {
        End(double z) {
            this(z, Normal.logBelow(z), Normal.logBelow(-z));
        }
    }

    static TruncatedGaussian of(double mean, double std, Interval support) {
        End a = new End((support.lower() - mean) / std);
        End b = new End((support.upper() - mean) / std);
        double width = (support.upper() - support.lower()) / std;
        double logMass;
        if (isShort(a.z(), width / 2)) {
            logMass = Normal.logDensity(a.z()) + Math.log(shortMass(a.z(), width));
        } else {
            logMass = a.z() > 0 ? logDifference(a.logAbove(), b.logAbove()) : logDifference(b.logBelow(), a.logBelow());
        }
        double peak = (Bounds.within(support, mean) - mean) / std;
        double fall = Normal.logDensity(peak) - Normal.logDensity(Math.max(-a.z(), b.z()));
        StandardVariable standard = fall <= STEEPEST_UNIFORM ? StandardVariable.UNIFORM : StandardVariable.NORMAL;
        return new TruncatedGaussian(standard, mean, std, support, a, b, logMass);
    }

    @Override
    public double fromStandard(double value) {
        double logTail = Normal.logTail(standard, value);
        // Near an end, find the distance from it: a bound at 0 is then approached with all digits.
        double inwards = value <= 0 ? lower.z() : -upper.z();
        double mass = Math.exp(logTail + logMass - Normal.logDensity(inwards));
        if (isShort(inwards, mass)) {
            double distance = std * shortWidth(inwards, mass);
            return Bounds.inside(support, value <= 0 ? support.lower() + distance : support.upper() - distance);
        }
        // At the quantile p = 1 - q, Phi(z) = q Phi(a) + p Phi(b), and likewise 1 - Phi(z). Neither sum cancels.
        double logRest = Math.log1p(-Math.exp(logTail));
        double logP = value <= 0 ? logTail : logRest;
        double logQ = value <= 0 ? logRest : logTail;
        double logBelow = logSum(logQ + lower.logBelow(), logP + upper.logBelow());
        double z = logBelow < -Math.log(2)
                ? Normal.quantile(logBelow)
                : -Normal.quantile(logSum(logQ + lower.logAbove(), logP + upper.logAbove()));
        return Bounds.inside(support, mean + std * z);
    }

    @Override
    public double logDensity(double value) {
        return support.contains(value)
                ? Normal.logDensity((value - mean) / std) - logMass - Math.log(std)
                : Double.NEGATIVE_INFINITY;
    }

    private static boolean isShort(double from, double width) {
        return width * (Math.abs(from) + 1) < 0.125;
    }

    /** The integral of exp(-from s - s^2 / 2) over s from 0 to a short width, by its Taylor series. */
    private static double shortMass(double from, double width) {
        double previous = 0;
        double term = 1;
        double sum = 1;
        for (int k = 1; Math.abs(term) + Math.abs(previous) > 1e-17; k++) {
            double next = -width * (from * term + width * previous) / k;
            previous = term;
            term = next;
            sum += term / (k + 1);
        }
        return sum * width;
    }

    /** The inverse of {@link #shortMass}, by Newton's method. */
    private static double shortWidth(double from, double mass) {
        double width = mass * (1 + from * mass / 2);
        for (int step = 0; step < 3; step++) {
            width -= (shortMass(from, width) - mass) * Math.exp(width * (from + width / 2));
        }
        return width;
    }

    private static double logSum(double logA, double logB) {
        return Math.max(logA, logB) + Math.log1p(Math.exp(-Math.abs(logA - logB)));
    }

    private static double logDifference(double logA, double logB) {
        return logA + Math.log(-Math.expm1(logB - logA));
    }
}
