package dev.quadrille.laplace;

import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;

/**
 * The posterior of a linear model, drawn one variable at a time: each from its exact prior, bounds included, times a
 * Gaussian message from the data, in which the variables still to come are integrated out (as in Genz's method for
 * normal probabilities). Those get Gaussian stand-ins for their priors.
 *
 * <p>The state between variables is the expected residual, so a variable costs as much as the model has rows.
 */
final class Conditionals {
    /** N(mean, variance) for each variable of a linear model, with the model's slopes folded in. */
    record StandIns(double[] means, double[] variances) {
        /** The second-order expansion of the barrier in the bulk of the model's posterior. */
        static StandIns of(LinearModel model) {
            Penalty penalty = Penalty.bulk(model.variables());
            double[] bulk = model.minimise(penalty);
            double[] means = new double[bulk.length];
            double[] variances = new double[bulk.length];
            for (int j = 0; j < bulk.length; j++) {
                variances[j] = 1 / penalty.curvature(model.bounded()[j], bulk[j]);
                means[j] =
                        bulk[j] - variances[j] * (penalty.gradient(j, model.bounded()[j], bulk[j]) + model.slopes()[j]);
            }
            return new StandIns(means, variances);
        }

        StandIns select(int[] variables) {
            return new StandIns(
                    Arrays.stream(variables).mapToDouble(j -> means[j]).toArray(),
                    Arrays.stream(variables).mapToDouble(j -> variances[j]).toArray());
        }
    }

    private final LinearModel model;
    private final StandIns standIns;
    /** For each variable, C^-1 J_j, where C is the covariance of the residuals under the later variables and the noise. */
    private final double[][] gains;

    private final double[] precisions;
    private final double[] start;

    /** @param order the last to be drawn comes first */
    Conditionals(LinearModel model, StandIns standIns, int[] order) {
        this.model = model;
        this.standIns = standIns;
        gains = new double[order.length][];
        precisions = new double[order.length];
        Covariance covariance = new Covariance(model.residuals().length);
        for (int j : order) {
            gains[j] = covariance.solve(model.columns()[j]);
            precisions[j] = Math.max(0, Vectors.dot(gains[j], model.columns()[j]));
            covariance.add(standIns.variances()[j], model.columns()[j]);
        }
        start = model.residualsAt(standIns.means());
    }

    /** The precision of a variable's message. */
    double precision(int variable) {
        return precisions[variable];
    }

    /** The state before any variable is drawn. */
    double[] begin() {
        return start.clone();
    }

    /** A variable's law, once all before it are settled in the state. */
    Conditional of(int variable, double[] state) {
        return new Conditional(model.bounded()[variable], precisions[variable], slopeAtZero(variable, state));
    }

    /** The slope of the log of a variable's message. */
    double slopeAtZero(int variable, double[] state) {
        return precisions[variable] * standIns.means()[variable]
                - Vectors.dot(gains[variable], state)
                - model.slopes()[variable];
    }

    void settle(int variable, double value, double[] state) {
        double change = value - standIns.means()[variable];
        double[] column = model.columns()[variable];
        for (int i = 0; i < state.length; i++) {
            state[i] += change * column[i];
        }
    }
}
