package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.RunContext;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code mcmc}. */
@Component
public final class MarkovChains implements PosteriorEstimator {
    @Override
    public String type() {
        return "mcmc";
    }

    @Override
    public String summary() {
        return "Markov chains by Crank-Nicolson steps about the Laplace approximation, with R-hat and effective sample size. Gives no logZ.";
    }

    @Override
    public Estimate estimate(RunContext run) {
        if (!run.goal().controls(Goal.Control.PARAMETERS) && !run.goal().controls(Goal.Control.PREDICTIONS)) {
            throw run.settings()
                    .error(
                            Goal.CONTROL,
                            "lists only the evidence, which mcmc does not estimate; use smc or qmc, or add parameters");
        }
        return new McmcRun(run, Approximation.of(run)).estimate();
    }
}
