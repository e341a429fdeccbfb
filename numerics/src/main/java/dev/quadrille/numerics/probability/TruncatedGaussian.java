package dev.quadrille.numerics.probability;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;

/**
 * N(mean, std^2) on an interval, which in standard deviations from the mean is [a, b].
 *
 * @param logMass the log of the probability that the interval had before truncation
 */
public record TruncatedGaussian(
        StandardVariable standard, double mean, double std, Interval support, End lower, End upper, double logMass)
        implements Law {
    /** Where the density falls further (a hundredfold, about 3 deviations), the normal variable needs fewer nodes. */
    private static final double STEEPEST_UNIFORM = 4.6;

    /** An end of the interval at z standard deviations, with the logs of the probabilities below and above it. */
    public record End(double z, double logBelow, double logAbove) {
        End(double z) {
            this(z, Normal.logBelow(z), Normal.logBelow(-z));
        }
    }

    public static TruncatedGaussian of(double mean, double std, Interval support) {
        End a = new End((support.lower() - mean) / std);
        End b = new End((support.upper() - mean) / std);
        double logMass = logMass(a, b, (support.upper() - support.lower()) / std);
        double peak = (support.clamp(mean) - mean) / std;
        double fall = Normal.logDensity(peak) - Normal.logDensity(Math.max(-a.z(), b.z()));
        StandardVariable standard = fall <= STEEPEST_UNIFORM ? StandardVariable.UNIFORM : StandardVariable.NORMAL;
        return new TruncatedGaussian(standard, mean, std, support, a, b, logMass);
    }

    private static double logMass(End a, End b, double width) {
        if (isShort(a.z(), width / 2)) {
            return Normal.logDensity(a.z()) + Math.log(shortMass(a.z(), width));
        }
        return a.z() > 0 ? logDifference(a.logAbove(), b.logAbove()) : logDifference(b.logBelow(), a.logBelow());
    }

    /** The same law as the image of a normal variable. */
    public TruncatedGaussian overNormal() {
        return new TruncatedGaussian(StandardVariable.NORMAL, mean, std, support, lower, upper, logMass);
    }

    /** The value of a normal variable that has the same probability below it. */
    public double toNormal(double value) {
        End here = new End((value - mean) / std);
        double logBelow = logMass(lower, here, (value - support.lower()) / std) - logMass;
        return logBelow < -Math.log(2)
                ? Normal.quantile(logBelow)
                : -Normal.quantile(logMass(here, upper, (support.upper() - value) / std) - logMass);
    }

    @Override
    public double fromStandard(double value) {
        double logTail = Normal.logTail(standard, value);
        // Near an end, find the distance from it: a bound at 0 is then approached with all digits.
        double inwards = value <= 0 ? lower.z() : -upper.z();
        double mass = Math.exp(logTail + logMass - Normal.logDensity(inwards));
        if (isShort(inwards, mass)) {
            double distance = std * shortWidth(inwards, mass);
            return support.clampInside(value <= 0 ? support.lower() + distance : support.upper() - distance);
        }
        // At the quantile p = 1 - q, Phi(z) = q Phi(a) + p Phi(b), and likewise 1 - Phi(z). Neither sum cancels.
        double logRest = Math.log1p(-Math.exp(logTail));
        double logP = value <= 0 ? logTail : logRest;
        double logQ = value <= 0 ? logRest : logTail;
        double logBelow = Normal.logSum(logQ + lower.logBelow(), logP + upper.logBelow());
        double z = logBelow < -Math.log(2)
                ? Normal.quantile(logBelow)
                : -Normal.quantile(Normal.logSum(logQ + lower.logAbove(), logP + upper.logAbove()));
        return support.clampInside(mean + std * z);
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

    private static double logDifference(double logA, double logB) {
        return logA + Math.log(-Math.expm1(logB - logA));
    }
}
