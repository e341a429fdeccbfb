package dev.quadrille.numerics.probability;

import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.model.Accuracy;

/**
 * A quantity's posterior moments, from the means m1 and m2 of two functions, with mean = centre + m1 and variance =
 * base + m2 - m1^2; and how errors in those integrals show in units of the tolerance.
 */
public final class Quantity {
    private final double m1;
    private final double m2;
    private final double mean;
    private final double variance;
    private final double noise;
    private final double perMean;
    private final double perVariance;

    /** @param tolerance zero for a quantity outside the study's control, whose errors then count as none */
    public Quantity(double centre, double base, double m1, double m2, Accuracy accuracy, double tolerance) {
        this.m1 = m1;
        this.m2 = m2;
        mean = centre + m1;
        variance = base + m2 - m1 * m1;
        noise = accuracy.at(mean);
        // The floor keeps the squares of these scales finite for a quantity that is exactly zero.
        double spread = Math.max(Math.max(Math.sqrt(Math.abs(variance)), noise), 1e-140);
        perMean = tolerance == 0 ? 0 : 1 / Math.max(spread, noise / tolerance);
        perVariance = perMean / (2 * spread);
    }

    public double mean() {
        return mean;
    }

    public double variance() {
        return variance;
    }

    /** Whether a controlled variance is negative beyond the model's accuracy, as signed weights can make it. */
    public boolean isImpossible() {
        return perMean > 0 && !(variance >= -noise * noise);
    }

    public Moments moments() {
        return new Moments(mean, variance >= -noise * noise ? Math.sqrt(Math.max(variance, 0)) : Double.NaN);
    }

    /** The change in the mean from changes d0 and d1 in the integrals of Theta and of the first function, over Z. */
    public double meanError(double d0, double d1) {
        return (d1 - m1 * d0) * perMean;
    }

    /** The same for the standard deviation, to first order. */
    public double stdError(double d0, double d1, double d2) {
        return (d2 - m2 * d0 - 2 * m1 * (d1 - m1 * d0)) * perVariance;
    }

    /** How much an error in log Z counts. Z is always resolved to 1%: moments look settled while one point has all mass. */
    public static double evidenceWeight(Goal goal) {
        return goal.controls(Goal.Control.EVIDENCE) ? 1 : Math.min(1, goal.tolerance() / 1e-2);
    }
}
