package dev.quadrille.api.estimator;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.osgi.annotation.versioning.ProviderType;

/** All that an estimator may use in one run. */
@ProviderType
public interface RunContext {
    Problem problem();

    Goal goal();

    /** The {@code [estimator]} table. */
    Settings settings();

    Evaluator evaluator();

    /** The installed services of a kind, ordered by type, at the revisions that this run holds. */
    <T extends Plugin> List<T> plugins(Class<T> kind);

    /** A new generator that depends only on the study's seed and the stream's name. */
    RandomGenerator random(String stream);

    /**
     * Tells the user how far the run is.
     *
     * @param errorEstimate in the units of the tolerance; NaN if there is no new one
     * @throws java.util.concurrent.CancellationException once the run is cancelled
     */
    void progress(double errorEstimate);

    /**
     * Whether the run is to end soon, with the estimate so far. {@link Evaluator#remaining} is 0 by then, so only long work
     * that takes no true solves need ask.
     */
    default boolean stopping() {
        return false;
    }

    /** The approximation of this problem's posterior that an enclosing estimator has made; see {@link Approximation#of}. */
    default Optional<Approximation> approximation() {
        return Optional.empty();
    }

    /**
     * Runs an estimator's own work on the run's threads, and gives the results in order. Tasks must not solve a true
     * model or report progress. Within a task, further tasks run in turn.
     */
    <T> List<T> inParallel(int tasks, IntFunction<T> task);

    /**
     * Runs tasks that solve and share nothing that changes. On a surrogate they run in parallel. On a true model they run in
     * turn; or, with a large batch width, side by side, each with an equal part of the budget, and their solves make one batch.
     */
    default <T> List<T> forEachTask(int tasks, IntFunction<T> task) {
        return evaluator().isSurrogate()
                ? inParallel(tasks, task)
                : IntStream.range(0, tasks).mapToObj(task).toList();
    }
}
