package dev.quadrille.api.study;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ConsumerType;

/** Other machines that do a run's solves. Gradients, and the estimator's own work, stay with the run. */
@ConsumerType
public interface Cluster {
    /** Takes the outcomes of a batch as they arrive. Its methods may be called from any one thread at a time. */
    interface Receiver {
        /**
         * Takes the outcomes of some points in a row.
         *
         * @param first the index of the point that the first outcome belongs to; the others follow it
         * @param nanos the time that they took together on their worker
         */
        void accept(int first, List<Outcome> outcomes, long nanos);
    }

    /**
     * Sends the workers what they need for {@link StudyRunner#openSolver}. A run calls it once, before any solve.
     *
     * @param files every file that the study reads
     */
    void ship(Study study, List<Path> files);

    /**
     * Begins to solve a batch.
     *
     * @param chunk how many points in a row make a task that is worth sending, unless workers would stand idle
     * @return done when every outcome has been received, or failed as {@link Solver#solve} did; cancelling it ends the work
     */
    CompletableFuture<Void> solve(Solver.Variant variant, double[][] points, int chunk, Receiver receiver);
}
