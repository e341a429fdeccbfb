package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.FieldProblem;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleFunction;

/** The model, linearised in the standard variables at one point. It answers as a surrogate does. */
final class Tangent implements Evaluator {
    /** Predictions are linearised as long as their gradients take no more numbers than this. */
    private static final long MOST_NUMBERS = 1 << 24;

    /** An integrator may spend so many multiplications on this, and so many evaluations. */
    private static final double MOST_WORK = 4e9;

    private static final double MOST_EVALUATIONS = 4e6;

    private final Problem problem;
    private final Draw origin;
    private final double[][] gradients;
    private final AtomicLong evaluations = new AtomicLong();

    /** Needs {@link #leastSolves}; with more, it covers the predictions too. */
    Tangent(Problem problem, Evaluator evaluator, double[] standard) {
        this.problem = problem;
        JointLaw prior = problem.prior();
        origin = new Draw(
                standard,
                evaluator.solve(Points.of(prior, new double[][] {standard})).getFirst(),
                0);
        int all = problem.observations() + problem.predictions() - problem.derived();
        boolean affordable = solves(problem, evaluator, all) <= evaluator.remaining()
                && (long) problem.predictions() * standard.length <= MOST_NUMBERS
                && !(problem instanceof FieldProblem && problem.derived() > 0);
        int outputs = affordable ? all : problem.observations();
        gradients = solves(problem, evaluator, outputs) < 2L * standard.length
                ? ChainRule.byAdjoints(
                        prior, evaluator.linearise(ChainRule.parameters(prior, standard)), standard, outputs)
                : byDifferences(evaluator, outputs);
    }

    static long leastSolves(Problem problem, Evaluator evaluator) {
        return 1 + solves(problem, evaluator, problem.observations());
    }

    private static long solves(Problem problem, Evaluator evaluator, int outputs) {
        return Math.min(2L * problem.prior().dimension(), evaluator.hasAdjoint() ? 1L + outputs : Long.MAX_VALUE);
    }

    private double[][] byDifferences(Evaluator evaluator, int outputs) {
        JointLaw prior = problem.prior();
        double[] at = origin.standard();
        List<Solution> moved = evaluator.solve(Points.of(prior, 2 * at.length, (i, target) -> {
            System.arraycopy(at, 0, target, 0, at.length);
            target[i / 2] = ChainRule.beside(prior, i / 2, at[i / 2], i % 2 == 0 ? 1 : -1);
        }));
        double[][] rows = new double[outputs][at.length];
        for (int j = 0; j < at.length; j++) {
            double width = ChainRule.width(prior, j, at[j]);
            for (int i = 0; i < outputs; i++) {
                rows[i][j] =
                        (moved.get(2 * j).outputs()[i] - moved.get(2 * j + 1).outputs()[i]) / width;
            }
        }
        return rows;
    }

    /** The point, with a true solve there. */
    Draw origin() {
        return origin;
    }

    /** If not, the predictions here stay at their values at the origin. */
    boolean coversPredictions() {
        return gradients.length == problem.observations() + problem.predictions() - problem.derived()
                && !(problem instanceof FieldProblem && problem.derived() > 0);
    }

    double[] gradient(int output) {
        return gradients[output];
    }

    /** The Jacobian of the whitened residuals by rows, in variables that are scaled to the prior variance 1. */
    double[][] whitenedRows() {
        JointLaw prior = problem.prior();
        double[] point = ChainRule.parameters(prior, origin.standard());
        double[][] columns = Matrices.transpose(Arrays.copyOf(gradients, problem.observations()), prior.dimension());
        Arrays.setAll(
                columns,
                j -> Vectors.scale(
                        whitened(point, columns[j]),
                        prior.standard(j) == StandardVariable.UNIFORM ? Math.sqrt(1.0 / 3) : 1));
        return Matrices.transpose(columns, problem.observations());
    }

    /** The change in the residuals, in units of the noise at the origin, for each unit of a change in the outputs. */
    private double[] whitened(double[] point, double[] change) {
        Likelihood likelihood = problem.likelihood();
        if (likelihood instanceof GaussianLikelihood gaussian) {
            return gaussian.whiten(change);
        }
        DoubleFunction<double[]> moved = step -> likelihood
                .squares(
                        point,
                        likelihood.residuals(
                                Vectors.add(Arrays.copyOf(origin.solution().outputs(), change.length), step, change)))
                .residuals();
        return Vectors.scale(
                Vectors.add(moved.apply(ChainRule.STEP), -1, moved.apply(-ChainRule.STEP)), 0.5 / ChainRule.STEP);
    }

    /** False if a solve at or beside the origin failed, or the likelihood vanishes there. */
    boolean isFinite() {
        return Double.isFinite(origin.solution().misfit())
                && Arrays.stream(gradients).allMatch(row -> Double.isFinite(Vectors.dot(row, row)));
    }

    Solution at(double[] standard) {
        double[] outputs = origin.solution().outputs().clone();
        double[] changes =
                Vectors.dots(gradients, gradients.length, Vectors.add(standard.clone(), -1, origin.standard()));
        for (int i = 0; i < changes.length; i++) {
            outputs[i] += changes[i];
        }
        boolean needsPoint = problem.derived() > 0 || !(problem.likelihood() instanceof GaussianLikelihood);
        double[] point = needsPoint ? ChainRule.parameters(problem.prior(), standard) : standard;
        problem.derive(point, outputs, problem.observations());
        return new Solution(outputs, problem.likelihood().misfit(point, outputs));
    }

    @Override
    public List<Solution> solve(Points points) {
        evaluations.addAndGet(points.size());
        double[] standard = new double[problem.prior().dimension()];
        List<Solution> solutions = new ArrayList<>(points.size());
        for (int i = 0; i < points.size(); i++) {
            points.writeStandard(i, standard);
            solutions.add(at(standard));
        }
        return solutions;
    }

    /** The extras are not linearised, so they are unknown. */
    @Override
    public List<Solution> solveWithExtras(Points points) {
        return solve(points).stream()
                .map(solution -> {
                    int length = solution.outputs().length;
                    double[] outputs = Arrays.copyOf(solution.outputs(), length + problem.extras());
                    Arrays.fill(outputs, length, outputs.length, Double.NaN);
                    return new Solution(outputs, solution.misfit());
                })
                .toList();
    }

    @Override
    public long solves() {
        return evaluations.get();
    }

    @Override
    public long remaining() {
        double work = (20.0 + gradients.length) * (1 + problem.prior().dimension());
        return Math.max(0, (long) Math.min(MOST_EVALUATIONS, MOST_WORK / work) - solves());
    }

    @Override
    public boolean isSurrogate() {
        return true;
    }
}
