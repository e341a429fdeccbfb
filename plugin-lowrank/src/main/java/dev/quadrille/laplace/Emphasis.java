package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.Scatter;
import java.util.Arrays;
import java.util.List;

/**
 * Where draws are wanted beyond the posterior's own mass. The best law for a variance is the posterior times the squared
 * distance from the mean, t^2. So draws are asked for in proportion to a_0 + the sum of a_q t_q^2, and each factor grows or
 * shrinks until all results have about the same error.
 */
final class Emphasis {
    /** More predictions than this are left to the emphasis on the rest. */
    private static final int MOST_PREDICTIONS = 200;

    private static final double LEAST_FACTOR = 0.02;

    private final Problem problem;
    private final int parameters;
    /** Of the controlled parameters and predictions. */
    private final double[] means;

    private final double[] variances;
    /** Of the same, and last of the mass. */
    private final double[] factors;

    Emphasis(RunContext run) {
        problem = run.problem();
        parameters =
                run.goal().controls(Goal.Control.PARAMETERS) ? problem.prior().dimension() : 0;
        int predictions = run.goal().controls(Goal.Control.PREDICTIONS) ? problem.predictions() : 0;
        means = new double[parameters + (predictions <= MOST_PREDICTIONS ? predictions : 0)];
        variances = new double[means.length];
        factors = new double[means.length + 1];
        Arrays.fill(factors, 1);
    }

    /** Takes the means and variances from weighted draws of the posterior. */
    void measure(List<Draw> draws) {
        double[] weights = Draws.weights(draws);
        double[][] values =
                Matrices.transpose(draws.stream().map(this::quantities).toArray(double[][]::new), means.length);
        for (int q = 0; q < means.length; q++) {
            double[] quantity = values[q];
            double mean = Vectors.dot(weights, quantity);
            double noise = (q < parameters
                            ? Accuracy.ROUNDING
                            : problem.accuracy(problem.observations() + q - parameters))
                    .at(mean);
            Arrays.setAll(quantity, i -> (quantity[i] - mean) * (quantity[i] - mean));
            means[q] = mean;
            variances[q] = Vectors.dot(weights, quantity) + noise * noise + 1e-200;
        }
    }

    private double[] quantities(Draw draw) {
        double[] values = Arrays.copyOf(ChainRule.parameters(problem.prior(), draw.standard()), means.length);
        System.arraycopy(
                draw.solution().outputs(), problem.observations(), values, parameters, means.length - parameters);
        return values;
    }

    /** For each quantity t^2, and last 1. */
    private double[] squares(Draw draw) {
        double[] squares = Arrays.copyOf(quantities(draw), factors.length);
        Arrays.setAll(
                squares, q -> q == means.length ? 1 : (squares[q] - means[q]) * (squares[q] - means[q]) / variances[q]);
        return squares;
    }

    Draw applyTo(Draw draw) {
        return draw.scaled(Math.log(Vectors.dot(factors, squares(draw))));
    }

    /**
     * For each result, the variance that one draw from a law gives it, in the units of the tolerance.
     *
     * @param logRatios at each of the posterior's draws, the log of its density over that law's
     */
    double[] errors(List<Draw> draws, double[] logRatios) {
        double[] weights = Draws.weights(draws);
        double[] errors = new double[factors.length];
        for (int i = 0; i < weights.length; i++) {
            double[] squares = squares(draws.get(i));
            double ratio = Math.exp(logRatios[i]);
            for (int q = 0; q < errors.length; q++) {
                double effect = (squares[q] + 1) / 2;
                errors[q] += weights[i] * effect * Math.min(ratio * effect, Blobs.NEVER_DRAWN);
            }
        }
        return errors;
    }

    /** Shifts the emphasis to the results whose {@link #errors} are largest. */
    void rebalance(double[] errors) {
        double largest = Scatter.largest(errors);
        Arrays.setAll(factors, q -> factors[q] * Math.max(0.6, Math.pow(errors[q] / largest, 0.25)));
        double most = Arrays.stream(factors).max().orElseThrow();
        Arrays.setAll(factors, q -> Math.max(LEAST_FACTOR, factors[q] / most));
    }
}
