package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The whitened residuals as a function of the standard variables. The misfit is half their squares, plus a remainder. */
final class Landscape {
    /** The step of forward differences: the root of the relative accuracy of a typical solve. */
    private static final double STEP = 2e-7;

    /** @param remainder the part of the misfit that comes from an unknown noise level alone */
    record Height(double[] residuals, double remainder) {
        double misfit() {
            return Vectors.dot(residuals, residuals) / 2 + remainder;
        }
    }

    private final JointLaw prior;
    private final Likelihood likelihood;
    private final Evaluator evaluator;
    private final int observations;

    Landscape(Problem problem, Evaluator evaluator) {
        prior = problem.prior();
        likelihood = problem.likelihood();
        this.evaluator = evaluator;
        observations = problem.observations();
    }

    int dimension() {
        return prior.dimension();
    }

    boolean isBounded(int variable) {
        return prior.standard(variable) == StandardVariable.UNIFORM;
    }

    long remaining() {
        return evaluator.remaining();
    }

    Height at(double[] standard) {
        return at(Points.of(prior, new double[][] {standard})).get(0);
    }

    List<Height> at(double[][] standard) {
        return at(Points.of(prior, standard));
    }

    private List<Height> at(Points points) {
        List<Solution> solutions = evaluator.solve(points);
        List<Height> heights = new ArrayList<>(solutions.size());
        double[] point = new double[dimension()];
        for (int i = 0; i < points.size(); i++) {
            double[] residuals = likelihood.residuals(solutions.get(i).outputs());
            if (likelihood instanceof GaussianLikelihood) {
                heights.add(new Height(residuals, 0));
            } else {
                points.write(i, point);
                heights.add(new Height(
                        Vectors.scale(residuals, 1 / likelihood.noiseScale(point)),
                        likelihood.misfitOfSquares(point, 0)));
            }
        }
        return heights;
    }

    /** The solves that linearising in all variables takes. */
    long solvesPerLinearisation() {
        return adjointsPay(dimension()) ? 1 + observations : dimension();
    }

    private boolean adjointsPay(int variables) {
        return evaluator.hasAdjoint() && 1 + observations < variables;
    }

    /** The linear model in all variables. */
    LinearModel linearise(double[] standard, Height height) {
        return linearise(
                        new double[][] {standard},
                        List.of(height),
                        IntStream.range(0, dimension()).toArray())
                .get(0);
    }

    /** The linear models at several points in some of the variables, from one batch of solves. */
    List<LinearModel> linearise(double[][] standard, List<Height> heights, int[] variables) {
        int n = variables.length;
        if (adjointsPay(n)) {
            return IntStream.range(0, standard.length)
                    .mapToObj(p -> byAdjoints(standard[p], heights.get(p), variables))
                    .toList();
        }
        List<Height> moved = at(Points.of(prior, standard.length * n, (i, target) -> {
            System.arraycopy(standard[i / n], 0, target, 0, target.length);
            target[variables[i % n]] += step(target[variables[i % n]]);
        }));
        List<LinearModel> models = new ArrayList<>(standard.length);
        for (int p = 0; p < standard.length; p++) {
            Height height = heights.get(p);
            double[][] columns = new double[n][];
            double[] slopes = new double[n];
            for (int k = 0; k < n; k++) {
                double origin = standard[p][variables[k]];
                double step = (origin + step(origin)) - origin;
                Height next = moved.get(p * n + k);
                columns[k] = Vectors.scale(Vectors.add(next.residuals(), -1, height.residuals()), 1 / step);
                slopes[k] = (next.remainder() - height.remainder()) / step;
            }
            models.add(model(standard[p], height, variables, columns, slopes));
        }
        return models;
    }

    private LinearModel byAdjoints(double[] standard, Height height, int[] variables) {
        double[][] all =
                Matrices.transpose(ChainRule.byAdjoints(prior, evaluator, standard, observations), dimension());
        double[][] columns = Arrays.stream(variables)
                .mapToObj(j -> likelihood.whiten(all[j]))
                .toArray(double[][]::new);
        double[] slopes = new double[variables.length];
        if (!(likelihood instanceof GaussianLikelihood)) {
            // The noise level's own derivatives take no solve.
            double[] point = ChainRule.parameters(prior, standard);
            double scale = likelihood.noiseScale(point);
            for (int k = 0; k < variables.length; k++) {
                double[] moved = standard.clone();
                moved[variables[k]] += step(standard[variables[k]]);
                double step = moved[variables[k]] - standard[variables[k]];
                double[] next = ChainRule.parameters(prior, moved);
                Vectors.add(
                        Vectors.scale(columns[k], 1 / scale),
                        (scale / likelihood.noiseScale(next) - 1) / step,
                        height.residuals());
                slopes[k] = (likelihood.misfitOfSquares(next, 0) - height.remainder()) / step;
            }
        }
        return model(standard, height, variables, columns, slopes);
    }

    private LinearModel model(double[] standard, Height height, int[] variables, double[][] columns, double[] slopes) {
        double[] origin = new double[variables.length];
        boolean[] bounded = new boolean[variables.length];
        for (int k = 0; k < variables.length; k++) {
            origin[k] = standard[variables[k]];
            bounded[k] = isBounded(variables[k]);
        }
        return LinearModel.of(origin, bounded, height.residuals(), columns, slopes);
    }

    /** Towards the centre, so that it stays within the bounds. */
    private static double step(double value) {
        return value > 0 ? -STEP : STEP;
    }
}
