package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The residuals, in units of the noise, as a function of the standard variables. The misfit is half their squares, plus a remainder. */
final class Landscape {
    /** The step of forward differences: the root of the relative accuracy of a typical solve. */
    private static final double STEP = 2e-7;

    /**
     * @param smooth what searches minimise
     * @param misfit the true one, which differs where the noise's density has a kink
     */
    record Height(Likelihood.Squares smooth, double misfit) {
        double[] residuals() {
            return smooth.residuals();
        }

        /** False where the solve failed or the likelihood vanishes. There are no derivatives there. */
        boolean isFinite() {
            return Double.isFinite(misfit);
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

    List<Height> at(double[][] standard) {
        return at(Points.of(prior, standard));
    }

    private List<Height> at(Points points) {
        List<Solution> solutions = evaluator.solve(points);
        List<Height> heights = new ArrayList<>(solutions.size());
        double[] point = new double[dimension()];
        for (int i = 0; i < points.size(); i++) {
            if (!(likelihood instanceof GaussianLikelihood)) {
                points.write(i, point);
            }
            heights.add(height(point, solutions.get(i)));
        }
        return heights;
    }

    private Height height(double[] point, Solution solution) {
        return new Height(likelihood.squares(point, likelihood.residuals(solution.outputs())), solution.misfit());
    }

    /** The solves that linearising in all variables takes. */
    long solvesPerLinearisation() {
        return adjointsPay(dimension()) ? 1 + observations : dimension();
    }

    private boolean adjointsPay(int variables) {
        return evaluator.hasAdjoint() && 1 + observations < variables;
    }

    /** The linear models in all variables. */
    List<LinearModel> linearise(double[][] standard, List<Height> heights) {
        return linearise(standard, heights, IntStream.range(0, dimension()).toArray());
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
        return IntStream.range(0, standard.length)
                .mapToObj(p -> byDifferences(
                        standard[p],
                        heights.get(p),
                        variables,
                        k -> moved.get(p * n + k).smooth()))
                .toList();
    }

    /** @param moved the squares after a step in the k-th of the variables */
    private LinearModel byDifferences(
            double[] standard, Height height, int[] variables, IntFunction<Likelihood.Squares> moved) {
        double[][] columns = new double[variables.length][];
        double[] slopes = new double[variables.length];
        for (int k = 0; k < variables.length; k++) {
            double origin = standard[variables[k]];
            double step = (origin + step(origin)) - origin;
            Likelihood.Squares next = moved.apply(k);
            columns[k] = Vectors.scale(Vectors.add(next.residuals(), -1, height.residuals()), 1 / step);
            slopes[k] = (next.remainder() - height.smooth().remainder()) / step;
        }
        return model(standard, height, variables, columns, slopes);
    }

    private LinearModel byAdjoints(double[] standard, Height height, int[] variables) {
        Linearisation there = evaluator.linearise(ChainRule.parameters(prior, standard));
        double[][] all = Matrices.transpose(ChainRule.byAdjoints(prior, there, standard, observations), dimension());
        if (likelihood instanceof GaussianLikelihood gaussian) {
            double[][] columns = Arrays.stream(variables)
                    .mapToObj(j -> gaussian.whiten(all[j]))
                    .toArray(double[][]::new);
            return model(standard, height, variables, columns, new double[variables.length]);
        }
        // The noise's own derivatives take no solve.
        double[] outputs = Arrays.copyOf(there.outputs(), observations);
        return byDifferences(standard, height, variables, k -> {
            int j = variables[k];
            double[] moved = standard.clone();
            moved[j] += step(standard[j]);
            return likelihood.squares(
                    ChainRule.parameters(prior, moved),
                    likelihood.residuals(Vectors.add(outputs.clone(), moved[j] - standard[j], all[j])));
        });
    }

    /** A derivative that a failure or a vanishing likelihood spoils counts as zero. */
    private LinearModel model(double[] standard, Height height, int[] variables, double[][] columns, double[] slopes) {
        double[] origin = new double[variables.length];
        boolean[] bounded = new boolean[variables.length];
        for (int k = 0; k < variables.length; k++) {
            origin[k] = standard[variables[k]];
            bounded[k] = isBounded(variables[k]);
            if (!height.isFinite() || !Double.isFinite(Vectors.dot(columns[k], columns[k]) + slopes[k])) {
                Arrays.fill(columns[k], 0);
                slopes[k] = 0;
            }
        }
        return LinearModel.of(
                origin, bounded, height.isFinite() ? height.residuals() : new double[observations], columns, slopes);
    }

    /** Towards the centre, so that it stays within the bounds. */
    private static double step(double value) {
        return value > 0 ? -STEP : STEP;
    }
}
