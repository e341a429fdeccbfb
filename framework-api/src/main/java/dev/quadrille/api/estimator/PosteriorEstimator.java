package dev.quadrille.api.estimator;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Plugin;
import org.osgi.annotation.versioning.ConsumerType;

/** A way to the posterior, chosen by {@code [estimator] type}. It takes the keys of {@link Goal} as well as its own. */
@ConsumerType
public interface PosteriorEstimator extends Plugin {
    /**
     * Estimates the posterior. The result must follow from the study and its seed alone.
     *
     * @throws InputException before any solve, for settings or a problem that it cannot take
     */
    Estimate estimate(RunContext run);

    /** Where a study names no estimator, the highest positive rank wins. Built-in ones stay below 100. */
    default int rank(Problem problem) {
        return 0;
    }
}
