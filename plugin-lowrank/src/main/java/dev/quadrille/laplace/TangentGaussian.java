package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The posterior of a tangent under normal variables and fixed noise, which is Gaussian; as an approximation, one chart. */
record TangentGaussian(Problem problem, Tangent tangent, Hessian hessian, double[] mean, boolean isComplete)
        implements Approximation {
    /** A variance that is a smaller part of the prior's than this is not found by subtraction. */
    private static final double LEAST_REMAINDER = 1e-4;

    static TangentGaussian of(Problem problem, Tangent tangent, Hessian hessian) {
        double[] origin = tangent.origin().standard();
        GaussianLikelihood noise = (GaussianLikelihood) problem.likelihood();
        double[] weights = noise.whitenTransposed(
                noise.residuals(tangent.origin().solution().outputs()));
        double[] gradient = origin.clone();
        for (int i = 0; i < weights.length; i++) {
            Vectors.add(gradient, weights[i], tangent.gradient(i));
        }
        // Two half powers each cancel only the root of what the whole would.
        double[] step = hessian.raise(-0.5, hessian.raise(-0.5, new double[][] {gradient}))[0];
        return new TangentGaussian(problem, tangent, hessian, Vectors.add(origin.clone(), -1, step), true);
    }

    /** Whether the parameters and predictions of a problem's tangent are Gaussian as well. */
    static boolean describes(Problem problem, RandomGenerator random) {
        JointLaw prior = problem.prior();
        if (!(problem.likelihood() instanceof GaussianLikelihood)
                || (problem.derived() > 0 && !(problem instanceof FieldProblem))
                || IntStream.range(0, prior.dimension()).anyMatch(j -> prior.standard(j) != StandardVariable.NORMAL)) {
            return false;
        }
        // The map is affine if it is so along a line that reaches far into both tails of every variable.
        double[] far = random.doubles(prior.dimension(), 6, 7).toArray();
        double[] centre = ChainRule.parameters(prior, new double[far.length]);
        double[] end = ChainRule.parameters(prior, far);
        return prior instanceof GaussianLaw
                || DoubleStream.of(-1, 0.25).allMatch(share -> {
                    double[] point = ChainRule.parameters(prior, Vectors.scale(far.clone(), share));
                    return IntStream.range(0, far.length)
                            .allMatch(j -> Math.abs(centre[j] + share * (end[j] - centre[j]) - point[j])
                                    <= 1e-13 * (Math.abs(centre[j]) + Math.abs(end[j])));
                });
    }

    TangentGaussian withCompleteness(boolean complete) {
        return new TangentGaussian(problem, tangent, hessian, mean, complete);
    }

    /** The misfit plus the prior's penalty, at its least. */
    double leastCost() {
        return tangent.at(mean).misfit() + Vectors.dot(mean, mean) / 2;
    }

    /** The distance from the mean, in standard deviations. */
    double distanceTo(double[] standard) {
        return Vectors.norm(hessian.raise(0.5, new double[][] {Vectors.add(standard.clone(), -1, mean)})[0]);
    }

    Estimate.Builder describe(Estimate.Builder estimate) {
        double[] outputs = tangent.at(mean).outputs();
        double[] point = ChainRule.parameters(problem.prior(), mean);
        double[] deviations = parameterDeviations();
        int first = problem.observations();
        return estimate.logZ(-leastCost() - hessian.logDeterminant() / 2)
                .parameters(IntStream.range(0, point.length)
                        .mapToObj(j -> new Moments(point[j], deviations[j]))
                        .toList())
                .predictions(IntStream.range(first, tangent.coversPredictions() ? first + problem.predictions() : first)
                        .mapToObj(i -> new Moments(outputs[i], hessian.deviationAlong(tangent.gradient(i))))
                        .toList());
    }

    /** The prior's variances less what the data explain, which takes time linear in their number. */
    private double[] parameterDeviations() {
        if (!(problem.prior() instanceof GaussianLaw prior)) {
            return IntStream.range(0, mean.length)
                    .mapToDouble(this::deviationOf)
                    .toArray();
        }
        double[] before = prior.variances();
        double[] after = before.clone();
        for (int k = 0; k < hessian.eigenvalues().length; k++) {
            double explained = hessian.eigenvalues()[k] / (1 + hessian.eigenvalues()[k]);
            double[] mode = prior.root(hessian.directions()[k], false);
            Arrays.setAll(after, j -> after[j] - explained * mode[j] * mode[j]);
        }
        Arrays.setAll(after, j -> after[j] > LEAST_REMAINDER * before[j] ? Math.sqrt(after[j]) : deviationOf(j));
        return after;
    }

    private double deviationOf(int parameter) {
        double[] unit = new double[mean.length];
        unit[parameter] = 1;
        if (problem.prior() instanceof GaussianLaw prior) {
            return hessian.deviationAlong(prior.root(unit, true));
        }
        if (problem.prior() instanceof IndependentLaws prior) {
            Law law = prior.laws().get(parameter);
            return (law.fromStandard(1) - law.fromStandard(0)) * hessian.deviationAlong(unit);
        }
        return hessian.deviationAlong(ChainRule.pullBack(problem.prior(), mean, new double[][] {unit})[0]);
    }

    @Override
    public int charts() {
        return 1;
    }

    @Override
    public double share(int chart) {
        return 1;
    }

    @Override
    public boolean moves(int chart, int variable) {
        return true;
    }

    @Override
    public int[] byImportance(int chart) {
        return IntStream.range(0, mean.length).toArray();
    }

    @Override
    public List<double[]> centres() {
        return List.of(mean);
    }

    @Override
    public int mostSolvesPerDraw() {
        return 1;
    }

    @Override
    public List<Draw> draw(int chart, double[][] inputs, Evaluator evaluator) {
        double[] squares = Arrays.stream(inputs)
                .mapToDouble(input -> Vectors.dot(input, input))
                .toArray();
        for (double[] input : hessian.raise(-0.5, inputs)) {
            Vectors.add(input, 1, mean);
        }
        List<Solution> solutions = evaluator.solve(Points.of(problem.prior(), inputs));
        double logDeterminant = hessian.logDeterminant();
        return IntStream.range(0, inputs.length)
                .mapToObj(i -> new Draw(
                        inputs[i],
                        solutions.get(i),
                        (squares[i] - Vectors.dot(inputs[i], inputs[i]) - logDeterminant) / 2
                                - solutions.get(i).misfit()))
                .toList();
    }

    @Override
    public Approximation smooth() {
        return this;
    }
}
