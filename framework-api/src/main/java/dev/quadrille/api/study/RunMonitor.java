package dev.quadrille.api.study;

import dev.quadrille.api.estimator.Goal;
import org.osgi.annotation.versioning.ConsumerType;

/** Follows a run and may end it. The run calls it often, and not always on one thread, so it must be quick and safe. */
@ConsumerType
public interface RunMonitor {
    RunMonitor NONE = new RunMonitor() {};

    /**
     * How far a run is.
     *
     * @param errorEstimate in the units of the tolerance; NaN until the estimator has one
     */
    record Progress(long solves, double errorEstimate, Goal goal) {}

    /** Called about ten times a second. */
    default void progress(Progress progress) {}

    /** Called as a run ends, if it took solves from its journal. They count in the result as any others do. */
    default void reused(long solves) {}

    /** Whether to end soon with the estimate so far, as not converged. */
    default boolean stopRequested() {
        return false;
    }

    /** Whether to end at once, with no estimate. */
    default boolean cancelled() {
        return false;
    }
}
