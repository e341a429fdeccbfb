package dev.quadrille.sampling;

import dev.quadrille.api.Setting;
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
        return List.of(Proposal.SETTING);
    }

    @Override
    public int rank(Problem problem) {
        return problem instanceof FieldProblem ? 0 : 5;
    }

    @Override
    public Estimate estimate(RunContext run) {
        FieldProblem.refuse(run, type());
        return new QmcRun(run, Proposal.of(run)).estimate();
    }
}
