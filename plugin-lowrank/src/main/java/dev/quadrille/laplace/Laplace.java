package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code laplace}, which also locates the posterior for other estimators. */
@Component(service = PosteriorEstimator.class)
public final class Laplace implements Approximator {
    /** Above the estimators for lists of parameters, and below the one for linear models. */
    private static final int RANK_FOR_FIELDS = 60;

    @Override
    public String type() {
        return "laplace";
    }

    @Override
    public String summary() {
        return "The best fit, and the Gaussian that its Gauss-Newton Hessian gives within the prior's bounds.";
    }

    @Override
    public int rank(Problem problem) {
        return FieldMode.isSuited(problem) ? RANK_FOR_FIELDS : 0;
    }

    @Override
    public Estimate estimate(RunContext run) {
        return new LaplaceRun(run).estimate();
    }

    @Override
    public Approximation approximate(RunContext run, List<double[]> starts, Search search) {
        return run.problem() instanceof FieldProblem
                ? FieldMode.approximate(run)
                : new Survey(run).approximate(starts, search);
    }

    @Override
    public double[] bestFit(RunContext run, List<double[]> starts) {
        return Summit.climb(run, starts, 0).map(Descent.End::point).orElse(starts.getFirst());
    }
}
