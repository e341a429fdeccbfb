package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.numerics.probability.Quantity;
import dev.quadrille.quadrature.grid.Marginal;
import dev.quadrille.quadrature.grid.SparseGrid;
import java.util.Arrays;

/** The estimate at one moment of a run. It turns changes in the integrals into errors in units of the tolerance. */
final class Posterior {
    private final Integrands integrands;
    private final double z;
    private final double perZ;
    private final double evidenceWeight;
    private final Quantity[] tracked;
    private final Quantity[] parameters;
    private final boolean[] isTracked;

    /**
     * @param totals the integrals of the integrands
     * @param marginalTotals those of Theta g1 and Theta g2 for each parameter in turn
     */
    Posterior(RunContext run, SparseGrid grid, Integrands integrands, double[] totals, double[] marginalTotals) {
        Goal goal = run.goal();
        this.integrands = integrands;
        z = totals[0];
        perZ = 1 / (z == 0 ? Double.MIN_NORMAL : z);
        evidenceWeight = Quantity.evidenceWeight(goal);
        double parameterTolerance = goal.controls(Goal.Control.PARAMETERS) ? goal.tolerance() : 0;
        tracked = new Quantity[integrands.quantities()];
        parameters = new Quantity[grid.indices().dimension()];
        isTracked = new boolean[parameters.length];
        for (int q = 0; q < tracked.length; q++) {
            boolean isPrediction = q < integrands.predictions();
            tracked[q] = new Quantity(
                    integrands.centres()[q],
                    0,
                    totals[1 + q] * perZ,
                    totals[1 + tracked.length + q] * perZ,
                    isPrediction ? run.problem().accuracy(run.problem().observations() + q) : Accuracy.ROUNDING,
                    isPrediction ? goal.tolerance() : parameterTolerance);
            if (!isPrediction) {
                int j = integrands.parameters()[q - integrands.predictions()];
                parameters[j] = tracked[q];
                isTracked[j] = true;
            }
        }
        for (int j = 0; j < parameters.length; j++) {
            Marginal marginal = grid.marginal(j);
            if (!isTracked[j] && marginal != null) {
                parameters[j] = new Quantity(
                        marginal.mean(),
                        marginal.variance(),
                        marginalTotals[2 * j] * perZ,
                        marginalTotals[2 * j + 1] * perZ,
                        Accuracy.ROUNDING,
                        parameterTolerance);
            }
        }
    }

    Integrands integrands() {
        return integrands;
    }

    /** NaN where signed weights have made Z negative. */
    double logZ() {
        return z > 0 ? Math.log(z) - integrands.shift() : Double.NaN;
    }

    boolean isImpossible() {
        return !(z > 0)
                || Arrays.stream(tracked).anyMatch(Quantity::isImpossible)
                || Arrays.stream(parameters).anyMatch(Quantity::isImpossible);
    }

    Quantity parameter(int dimension) {
        return parameters[dimension];
    }

    boolean isTracked(int parameter) {
        return isTracked[parameter];
    }

    /** A change in an integral as a share of Z. */
    double relative(double change) {
        return change * perZ;
    }

    /** Writes the signed errors that changes in the integrands' integrals cause, in the same order. */
    void errors(double[] changes, double[] errors) {
        double d0 = changes[0] * perZ;
        errors[0] = d0 * evidenceWeight;
        for (int q = 0, n = tracked.length; q < n; q++) {
            double d1 = changes[1 + q] * perZ;
            errors[1 + q] = tracked[q].meanError(d0, d1);
            errors[1 + n + q] = tracked[q].stdError(d0, d1, changes[1 + n + q] * perZ);
        }
    }

    /** The largest error in an untracked parameter from a unit change in Z alone. */
    double parameterSensitivity() {
        double largest = 0;
        for (int j = 0; j < parameters.length; j++) {
            if (!isTracked[j]) {
                largest = Math.max(
                        largest,
                        Math.max(Math.abs(parameters[j].meanError(1, 0)), Math.abs(parameters[j].stdError(1, 0, 0))));
            }
        }
        return largest;
    }
}
