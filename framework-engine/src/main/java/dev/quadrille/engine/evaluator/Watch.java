package dev.quadrille.engine.evaluator;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.engine.journal.Journal;
import dev.quadrille.engine.journal.Threads;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Looks out for reasons to end a run, on a thread of its own, since the run's may be inside the model for minutes.
 *
 * <p>A run that is to stop either finishes its batch, or abandons it and retraces its course up to that batch from the
 * journal. Not knowing how long the batch will take, it waits for as long as retracing would, and so never loses more than
 * a factor of two to the better choice.
 */
public final class Watch implements AutoCloseable {
    static final long LEAST_PATIENCE_NANOS = 300_000_000;

    private static final long TICK_NANOS = 50_000_000;

    private final RunMonitor monitor;
    private final Journal journal;
    private final long start;
    private final double mostNanos;
    private final Thread thread = new Thread(this::work, "quadrille-watch");

    private volatile @Nullable Spell spell;
    private volatile @Nullable String stoppedBy;
    private volatile boolean closed;

    /** The time spent on all but journalled solves, up to the present spell. */
    private long retracingNanos;

    private long waitedNanos;
    private long patienceNanos = -1;

    /** @param start when the run began, by {@link System#nanoTime} */
    public Watch(RunMonitor monitor, Journal journal, long start, Settings estimator) {
        this.monitor = monitor;
        this.journal = journal;
        this.start = start;
        mostNanos = estimator.get(Goal.MAX_TIME).orElse(Double.POSITIVE_INFINITY) * 1e9;
        thread.setDaemon(true);
        thread.start();
    }

    RunMonitor monitor() {
        return monitor;
    }

    /** Throws if the run must end without an estimate. */
    void check() {
        if (monitor.cancelled() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the run was cancelled");
        }
        Optional<RuntimeException> failure = journal.failure();
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** How the run came to be told to stop, if it has been: words that follow "stopped". */
    public Optional<String> stoppedBy() {
        if (stoppedBy == null) {
            if (monitor.stopRequested()) {
                stoppedBy = "on request";
            } else if (mostNanos < Double.POSITIVE_INFINITY && (double) (System.nanoTime() - start) >= mostNanos) {
                stoppedBy = "at max-time";
            }
        }
        return Optional.ofNullable(stoppedBy);
    }

    void follow(@Nullable Spell next) {
        spell = next;
    }

    /** From now on, spells may last so long in all. */
    synchronized void allow(long nanos) {
        patienceNanos = nanos;
        waitedNanos = 0;
    }

    synchronized long retracingNanos() {
        return retracingNanos;
    }

    @SuppressWarnings("ReferenceEquality")
    private void work() {
        Spell last = null;
        long inLast = 0;
        for (long before = System.nanoTime(); ; ) {
            LockSupport.parkNanos(TICK_NANOS);
            if (closed) {
                return;
            }
            long elapsed = System.nanoTime() - before;
            before += elapsed;
            Spell current = spell;
            if (current != last) {
                addToRetracing(last == null || last.isJournalled() ? 0 : inLast);
                last = current;
                inLast = 0;
            }
            if (current == null) {
                addToRetracing(elapsed);
            } else {
                inLast += elapsed;
                tick(current, elapsed);
            }
        }
    }

    private synchronized void addToRetracing(long nanos) {
        retracingNanos += stoppedBy == null ? nanos : 0;
    }

    private void tick(Spell current, long elapsed) {
        current.tick();
        try {
            check();
            if (stoppedBy().isPresent() && losesPatience(elapsed)) {
                current.giveUp(new Abandoned());
            }
        } catch (RuntimeException e) {
            current.giveUp(e);
        }
    }

    private synchronized boolean losesPatience(long elapsed) {
        waitedNanos += elapsed;
        return waitedNanos > (patienceNanos < 0 ? LEAST_PATIENCE_NANOS + retracingNanos : patienceNanos);
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        Threads.join(List.of(thread));
    }
}
