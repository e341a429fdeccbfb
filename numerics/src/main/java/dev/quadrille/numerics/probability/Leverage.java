package dev.quadrille.numerics.probability;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * How much a point of the posterior matters beyond its mass. A small mode far from the main one can carry nearly all of
 * a variance, so points count by their largest squared distance from the mean, in standard deviations. Where the
 * tolerance covers the parameters, that is on their own scale too: under a prior over ten decades, a mode with a share of
 * 1e-12 can decide a standard deviation.
 */
public final class Leverage {
    private static final double LEAST = 4;
    public static final double MOST = 1e30;

    private final JointLaw prior;
    /** Of the standard variables, and then of the parameters if they count. */
    private final double[] means;

    private final double[] variances;

    public Leverage(RunContext run, List<Draw> draws) {
        this(run, draws.stream().map(Draw::standard).toList(), Draws.weights(draws));
    }

    /** From points of the standard variables, whose weights sum to 1. */
    public Leverage(RunContext run, List<double[]> points, double[] weights) {
        prior = run.problem().prior();
        means = new double[prior.dimension() * (run.goal().controls(Goal.Control.PARAMETERS) ? 2 : 1)];
        variances = new double[means.length];
        double[][] values = points.stream().map(this::values).toArray(double[][]::new);
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] > 0) {
                Vectors.add(means, weights[i], values[i]);
            }
        }
        for (int i = 0; i < weights.length; i++) {
            for (int q = 0; q < means.length && weights[i] > 0; q++) {
                variances[q] += weights[i] * (values[i][q] - means[q]) * (values[i][q] - means[q]);
            }
        }
    }

    private double[] values(double[] standard) {
        if (means.length == standard.length) {
            return standard;
        }
        double[] point = new double[standard.length];
        prior.fromStandard(standard, point);
        double[] both = Arrays.copyOf(standard, means.length);
        System.arraycopy(point, 0, both, standard.length, point.length);
        return both;
    }

    public double at(double[] standard) {
        return largest(values(standard));
    }

    /** How many times more a point counts than its standard variables alone would show. */
    public double amplification(double[] standard) {
        return at(standard) / largest(standard);
    }

    private double largest(double[] values) {
        double largest = 0;
        for (int q = 0; q < values.length; q++) {
            double distance = values[q] - means[q];
            // A parameter's rounding is no spread.
            double rounding = 1e-14 * means[q];
            double ratio = distance * distance / (variances[q] + rounding * rounding + Double.MIN_NORMAL);
            largest = ratio > largest ? ratio : largest;
        }
        return LEAST + Math.min(largest, MOST);
    }
}
