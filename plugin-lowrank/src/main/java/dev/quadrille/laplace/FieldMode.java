package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.numerics.dense.Vectors;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;

/** The mode of a nodal field's posterior. A search costs much here, so others are sought only on request. */
final class FieldMode {
    private static final int OTHER_STARTS = 4;
    /** A search that ends within this many standard deviations has found the same mode. */
    private static final double SAME = 1;

    /** A mode counts unless its density is this far below the first's, in logarithms. */
    private static final double NEGLIGIBLE = 30;

    /** So many copies of the Jacobian are alive at once. */
    private static final int COPIES = 5;

    private FieldMode() {}

    /** Refuses, before any solve, a field that has no Gaussian prior or does not fit into memory. */
    static void requireSuited(RunContext run) {
        Problem problem = run.problem();
        if (!isSuited(problem)) {
            throw run.settings()
                    .origin()
                    .error(
                            "needs the Laplace approximation of a field, which takes a Gaussian"
                                    + " prior, a known noise level and a field that is constant in time; change those, or use low-rank");
        }
        double bytes = 8.0 * COPIES * problem.prior().dimension() * problem.observations();
        if (bytes > 0.8 * (double) Runtime.getRuntime().maxMemory()) {
            throw run.settings()
                    .origin()
                    .error(String.format(
                            Locale.ROOT,
                            "needs about %.1f GB for %,d nodes and %,d data; use a coarser mesh or fewer data, or raise -Xmx in QUADRILLE_OPTS",
                            bytes / 0.8e9,
                            problem.prior().dimension(),
                            problem.observations()));
        }
    }

    static boolean isSuited(Problem problem) {
        return problem instanceof FieldProblem
                && problem.prior() instanceof GaussianLaw
                && problem.likelihood() instanceof GaussianLikelihood;
    }

    /** The Gaussian about the mode that is reached from the prior's mean, for others to draw from. */
    static Approximation approximate(RunContext outer) {
        requireSuited(outer);
        RunContext run = new NestedRun(outer).withBudget(outer.evaluator().remaining() / 2);
        Problem problem = run.problem();
        return Summit.of(run, List.of(new double[problem.prior().dimension()]))
                .<Approximation>map(summit -> {
                    TangentGaussian gaussian = TangentGaussian.of(problem, summit.tangent(), summit.hessian());
                    return gaussian.withCompleteness(isAlone(run, gaussian));
                })
                .orElseGet(() -> Approximation.prior(problem.prior()));
    }

    /** Whether searches from draws of the prior all lead back, or to nothing that counts. */
    static boolean isAlone(RunContext run, TangentGaussian gaussian) {
        Landscape landscape = new Landscape(run.problem(), run.evaluator());
        RandomGenerator random = run.random("field starts");
        Penalty penalty = Penalty.bulk(landscape.dimension());
        double[] start = new double[0];
        for (int i = 0; i < OTHER_STARTS; i++) {
            if (landscape.remaining() < Descent.leastSolves(landscape)) {
                return false;
            }
            // Opposite starts find a mirrored mode for certain.
            start = i % 2 == 0 ? Vectors.gaussian(landscape.dimension(), random) : Vectors.scale(start.clone(), -1);
            Descent.End end = Descent.from(start, landscape, penalty, 1e-3);
            if (!end.settled()
                    || (gaussian.distanceTo(end.point()) > SAME
                            && end.misfit() + penalty.value(landscape, end.point())
                                    < gaussian.leastCost() + NEGLIGIBLE)) {
                return false;
            }
        }
        return true;
    }
}
