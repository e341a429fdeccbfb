package dev.quadrille.quadrature.cubature;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code cubature}. */
@Component
public final class Cubature implements PosteriorEstimator {
    /** A box's rule has over 2^d points, and the boxes multiply faster still. */
    private static final int MOST_VARIABLES = 8;

    @Override
    public String type() {
        return "cubature";
    }

    @Override
    public String summary() {
        return "Halves boxes of the prior until each is resolved. For up to about five unknowns, whatever the posterior's shape.";
    }

    @Override
    public int rank(Problem problem) {
        return problem instanceof FieldProblem || problem.prior().dimension() > MOST_VARIABLES ? 0 : 1;
    }

    @Override
    public Estimate estimate(RunContext run) {
        FieldProblem.refuse(run, type());
        if (rank(run.problem()) == 0) {
            throw run.settings()
                    .origin()
                    .error("is cubature, which takes at most " + MOST_VARIABLES + " parameters, and there are "
                            + run.problem().prior().dimension() + "; leave the type out");
        }
        return new CubatureRun(
                        run,
                        run.approximation()
                                .orElseGet(() -> Approximation.of(run, List.of(), Approximator.Search.MODES)))
                .estimate();
    }
}
