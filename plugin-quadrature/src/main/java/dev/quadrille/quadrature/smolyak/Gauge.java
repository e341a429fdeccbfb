package dev.quadrille.quadrature.smolyak;

import dev.quadrille.numerics.probability.Quantity;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.Sizes;

/**
 * An index's largest effect on a controlled result, in units of the tolerance. It comes in two parts that fall at
 * different rates: a parameter's mean responds to that parameter's influence at first order, all else at second order.
 */
final class Gauge implements Sizes {
    /** Keeps sums and ratios of sizes finite while a quantity still seems constant. */
    private static final double LARGEST_SIZE = 1e6;
    /** Details are noise in the check, which averages, rather than error. */
    private static final double DETAIL_WEIGHT = 0.15;

    private final Surpluses surpluses;
    private final Posterior posterior;
    private final double sensitivity;
    private final double[] errors;

    /** @param posterior an estimate made with the surpluses' present integrands */
    Gauge(Surpluses surpluses, Posterior posterior) {
        this.surpluses = surpluses;
        this.posterior = posterior;
        sensitivity = posterior.parameterSensitivity();
        errors = new double[posterior.integrands().count()];
    }

    /** The effect on all but the means of the untracked parameters in the index's slots. */
    @Override
    public double even(Index index) {
        double[] detail = surpluses.detail(index);
        return size(even(index, surpluses.surplus(index)), detail == null ? 0 : even(index, detail));
    }

    /** The effect on those means. */
    @Override
    public double odd(Index index) {
        double[] detail = surpluses.detail(index);
        return size(
                parameters(index, surpluses.surplus(index), true),
                detail == null ? 0 : parameters(index, detail, true));
    }

    private double even(Index index, double[] surplus) {
        double largest = Math.abs(posterior.relative(surplus[0])) * (index.slots() == 0 ? 1 : sensitivity);
        posterior.errors(surplus, errors);
        for (double error : errors) {
            largest = Math.max(largest, Math.abs(error));
        }
        return Math.max(largest, parameters(index, surplus, false));
    }

    private double parameters(Index index, double[] surplus, boolean means) {
        double d0 = posterior.relative(surplus[0]);
        double largest = 0;
        for (int slot = 0, at = errors.length; slot < index.slots(); slot++, at += 2) {
            if (!posterior.isTracked(index.dimensions[slot])) {
                Quantity parameter = posterior.parameter(index.dimensions[slot]);
                double d1 = posterior.relative(surplus[at]);
                double error = means
                        ? parameter.meanError(d0, d1)
                        : parameter.stdError(d0, d1, posterior.relative(surplus[at + 1]));
                largest = Math.max(largest, Math.abs(error));
            }
        }
        return largest;
    }

    private static double size(double surplus, double detail) {
        double size = Math.max(surplus, DETAIL_WEIGHT * detail);
        return size < LARGEST_SIZE ? size : LARGEST_SIZE;
    }
}
