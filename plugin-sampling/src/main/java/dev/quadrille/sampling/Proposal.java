package dev.quadrille.sampling;

import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.RunContext;

/** The law from which a sampler begins. */
enum Proposal {
    LAPLACE,
    PRIOR;

    static final Setting<Proposal> SETTING = Setting.choice(
                    "proposal",
                    "where the points are placed: about the posterior's modes and ridges, or over the prior",
                    Proposal.class)
            .orElse("laplace");

    static Approximation of(RunContext run) {
        return run.settings().get(SETTING) == LAPLACE
                ? Approximation.of(run)
                : Approximation.prior(run.problem().prior());
    }
}
