package dev.quadrille.engine.evaluator;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.model.SolveException;
import java.io.UncheckedIOException;

/** What becomes of a solve that fails. */
public record FailurePolicy(int retries, boolean zeroLikelihood) {
    /** The first failure ends the run. */
    public static final FailurePolicy STRICT = new FailurePolicy(0, false);

    public static FailurePolicy from(Settings estimator) {
        return new FailurePolicy(
                estimator.get(Goal.RETRIES), estimator.get(Goal.ON_FAILURE) == Goal.OnFailure.ZERO_LIKELIHOOD);
    }

    boolean isStrict() {
        return retries == 0 && !zeroLikelihood;
    }

    /** A broken connection or installation says nothing of the point, and would cut a hole in the posterior. */
    boolean forgives(SolveException failure) {
        Throwable cause = failure.getCause();
        return zeroLikelihood
                && !(cause instanceof UncheckedIOException
                        || cause instanceof InputException
                        || cause instanceof LinkageError);
    }
}
