package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Normal;

/**
 * The density exp(-|x - location| / scale) on an interval.
 *
 * @param peak the point of the interval nearest to the location; the density falls from there at the same rate
 * @param below the distance from the peak to the lower end, in scales, and {@code above} that to the upper end
 */
record Laplace(double peak, double scale, Interval support, double below, double above) implements Law {
    /** Where the density falls more than a hundredfold, the normal variable needs fewer nodes. */
    private static final double STEEPEST_UNIFORM = 4.6;

    static Laplace of(double location, double scale, Interval support) {
        double peak = support.clamp(location);
        return new Laplace(peak, scale, support, (peak - support.lower()) / scale, (support.upper() - peak) / scale);
    }

    /** The integral of exp(-|z|) from -below to above. */
    private double mass() {
        return -Math.expm1(-below) - Math.expm1(-above);
    }

    @Override
    public StandardVariable standard() {
        return Math.max(below, above) <= STEEPEST_UNIFORM ? StandardVariable.UNIFORM : StandardVariable.NORMAL;
    }

    @Override
    public double fromStandard(double standard) {
        // Work inwards from the nearer end, so that a bound at 0 is approached with all digits.
        double near = standard <= 0 ? below : above;
        double end = standard <= 0 ? support.lower() : support.upper();
        double inwards = standard <= 0 ? scale : -scale;
        double logTail = Normal.logTail(standard(), standard) + Math.log(mass());
        double pastPeak = Math.exp(logTail) + Math.expm1(-near);
        double value = pastPeak >= 0
                ? peak - inwards * Math.log1p(-pastPeak)
                : logTail + near < 0
                        ? end + inwards * Math.log1p(Math.exp(logTail + near))
                        : peak + inwards * Normal.logSum(logTail, -near);
        return support.clampInside(value);
    }

    @Override
    public double logDensity(double value) {
        return support.contains(value)
                ? -Math.abs(value - peak) / scale - Math.log(scale * mass())
                : Double.NEGATIVE_INFINITY;
    }
}
