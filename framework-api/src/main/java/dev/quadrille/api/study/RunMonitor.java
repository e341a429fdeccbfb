package dev.quadrille.api.study;

import dev.quadrille.api.estimator.Goal;
import org.osgi.annotation.versioning.ConsumerType;

/** Follows a run and may cancel it. The run calls it often, so it must be quick. */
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

    default boolean cancelled() {
        return false;
    }
}
