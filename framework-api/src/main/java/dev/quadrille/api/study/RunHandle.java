package dev.quadrille.api.study;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/** A run that goes on in the background. Any thread may use it. */
@ProviderType
public interface RunHandle {
    /** The latest report; none while the model is being prepared. */
    Optional<RunMonitor.Progress> progress();

    /** Asks the run to end soon with the estimate so far, as not converged, and returns at once. */
    void stop();

    /** Asks the run to end with no estimate, and returns at once. It has ended when {@link #result} is done. */
    void cancel();

    /**
     * Completes when the solves have ended and the model is closed, with what {@link StudyRunner#run} would return or
     * throw. Cancelling the future cancels the run too, but completes it without waiting.
     */
    CompletableFuture<RunResult> result();
}
