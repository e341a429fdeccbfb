package dev.quadrille.api.estimator;

import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** An estimator that can also locate the posterior for others. They find it through {@link Approximation#of}. */
@ConsumerType
public interface Approximator extends PosteriorEstimator {
    /** How hard to look for modes away from the given starts. */
    enum Search {
        /** A few random starts. */
        BRIEF,
        /** Random starts until they bring nothing new. */
        MODES,
        /** The same, and then further charts wherever trial draws are heavy. */
        THOROUGH,
        /**
         * As for {@link #MODES}, but the mixture is then fitted to its own draws. That takes tens of thousands of solves and
         * few variables, and suits a posterior far from any Gaussian. It is incomplete if it cannot be had.
         */
        FITTED
    }

    /**
     * Locates the posterior, with at most half of the remaining solves.
     *
     * @param starts points of the standard variables that are known to be worth a look
     */
    Approximation approximate(RunContext run, List<double[]> starts, Search search);

    /** The posterior's highest point near some starts, in the standard variables, as far as the remaining solves allow. */
    double[] bestFit(RunContext run, List<double[]> starts);

    /** An installed one, unless the problem has no data, so that there is nothing to locate. */
    static Optional<Approximator> in(RunContext run) {
        return run.plugins(PosteriorEstimator.class).stream()
                .filter(estimator ->
                        estimator instanceof Approximator && run.problem().observations() > 0)
                .map(Approximator.class::cast)
                .findFirst();
    }
}
