package dev.quadrille.sampling;

import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code qmc}. */
@Component
public final class QuasiMonteCarlo implements PosteriorEstimator {
    enum Proposal {
        LAPLACE,
        PRIOR
    }

    private static final Setting<Proposal> PROPOSAL = Setting.choice(
                    "proposal",
                    "where the points are placed: about the posterior's modes and ridges, or over the prior",
                    Proposal.class)
            .orElse("laplace");

    @Override
    public String type() {
        return "qmc";
    }

    @Override
    public String summary() {
        return "Importance sampling at scrambled Sobol points, with errors from independent scramblings. For rough models.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(PROPOSAL);
    }

    @Override
    public int rank(Problem problem) {
        return problem instanceof FieldProblem ? 0 : 5;
    }

    @Override
    public Estimate estimate(RunContext run) {
        FieldProblem.refuse(run, type());
        boolean located = run.settings().get(PROPOSAL) == Proposal.LAPLACE;
        return new QmcRun(
                        run,
                        located
                                ? Approximation.of(run)
                                : Approximation.prior(run.problem().prior()))
                .estimate();
    }
}
