package dev.quadrille.sampling;

import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.RunContext;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code smc}. */
@Component
public final class SequentialMonteCarlo implements PosteriorEstimator {
    @Override
    public String type() {
        return "smc";
    }

    @Override
    public String summary() {
        return "Sequential Monte Carlo with adaptive tempering, and errors from independent replicates. For posteriors of any shape.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Proposal.SETTING);
    }

    @Override
    public Estimate estimate(RunContext run) {
        FieldProblem.refuse(run, type());
        return new SmcRun(run, Proposal.of(run)).estimate();
    }
}
