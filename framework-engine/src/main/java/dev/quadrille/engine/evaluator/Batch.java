package dev.quadrille.engine.evaluator;

import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Points that threads take in chunks, in order. Chunks shrink toward the end, so that all threads finish together.
 *
 * <p>After a failure no more chunks are handed out. All earlier ones are under way by then and are finished, so the
 * failure with the lowest index is found whatever the timing.
 */
final class Batch implements Workers.Work {
    /** Below this, taking a chunk costs a noticeable part of solving it. */
    static final double LEAST_CHUNK_NANOS = 4_000;

    /** Above this, cancellation, progress and balance suffer. */
    private static final double MOST_CHUNK_NANOS = 2_000_000;

    /** A chunk's points should stay in the cache. */
    private static final int MOST_CHUNK_NUMBERS = 1 << 15;

    private static final int MOST_CHUNK_POINTS = 1024;

    private final CheckedModel model;
    private final Points points;
    private final Solution[] solutions;
    private final int threads;
    private final int lanes;
    private final Thread owner = Thread.currentThread();
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger unfinished;
    private volatile double nanosPerSolve;
    private @Nullable Throwable failure;
    private int failedChunk = Integer.MAX_VALUE;

    /** @param nanosPerSolve as last measured; infinite if unknown */
    Batch(CheckedModel model, Points points, int threads, double nanosPerSolve) {
        this.model = model;
        this.points = points;
        this.solutions = new Solution[points.size()];
        this.threads = threads;
        this.lanes = model.lanes();
        this.unfinished = new AtomicInteger(solutions.length);
        this.nanosPerSolve = nanosPerSolve;
    }

    @Override
    public boolean doChunk(List<double[]> buffers) {
        int from;
        int to;
        do {
            from = next.get();
            if (from == solutions.length) {
                return false;
            }
            to = from + chunkSize(solutions.length - from);
        } while (!next.compareAndSet(from, to));
        long start = System.nanoTime();
        try {
            model.solve(points, from, to, buffers, solutions);
            nanosPerSolve = (System.nanoTime() - start + 1.0) / Math.max(lanes, to - from);
        } catch (Throwable thrown) {
            fail(from, thrown);
        }
        finish(to - from);
        return true;
    }

    private int chunkSize(int left) {
        double nanos = nanosPerSolve;
        double share = threads == 1 ? left + lanes : Math.max(left / (2.0 * threads), LEAST_CHUNK_NANOS / nanos);
        int most = Math.min(MOST_CHUNK_POINTS, MOST_CHUNK_NUMBERS / Math.max(1, model.dimension()));
        int size = (int) Math.min(share, Math.min(most, MOST_CHUNK_NANOS / nanos));
        return Math.min(left, Math.max(1, size / lanes) * lanes);
    }

    private synchronized void fail(int chunk, Throwable thrown) {
        if (chunk < failedChunk) {
            failedChunk = chunk;
            failure = thrown;
        }
        abandon();
    }

    /** Hands out no more chunks. */
    void abandon() {
        finish(solutions.length - next.getAndSet(solutions.length));
    }

    @SuppressWarnings("ReferenceEquality")
    private void finish(int count) {
        if (unfinished.addAndGet(-count) == 0 && Thread.currentThread() != owner) {
            LockSupport.unpark(owner);
        }
    }

    boolean hasChunks() {
        return next.get() < solutions.length;
    }

    boolean isFinished() {
        return unfinished.get() == 0;
    }

    int finished() {
        return solutions.length - unfinished.get();
    }

    double nanosPerSolve() {
        return nanosPerSolve;
    }

    /** The solutions of a finished batch, or else its first failure. */
    synchronized List<Solution> solutions() {
        if (failure != null) {
            rethrow(failure);
        }
        return Collections.unmodifiableList(Arrays.asList(solutions));
    }

    /** Throws on this thread what another has caught. */
    static void rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }
}
