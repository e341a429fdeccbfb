package dev.quadrille.engine.evaluator;

import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.study.Outcome;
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
    private static final double LEAST_CHUNK_NANOS = 4_000;

    /** Above this, cancellation, progress and balance suffer. */
    private static final double MOST_CHUNK_NANOS = 2_000_000;

    /** A chunk's points should stay in the cache. */
    private static final int MOST_CHUNK_NUMBERS = 1 << 15;

    private static final int MOST_CHUNK_POINTS = 1024;

    private final JournalledModel model;
    private final Points points;
    private final Answers answers;
    private final Spell spell;
    private final int size;
    private final int threads;
    private final int lanes;
    private final Thread owner = Thread.currentThread();
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger unfinished;
    private @Nullable Throwable failure;
    private int failedChunk = Integer.MAX_VALUE;

    Batch(JournalledModel model, Points points, Answers answers, int threads, Spell spell) {
        this.model = model;
        this.points = points;
        this.answers = answers;
        this.spell = spell;
        this.size = points.size();
        this.threads = threads;
        this.lanes = model.model().lanes();
        this.unfinished = new AtomicInteger(size);
    }

    /** How many threads have enough to do. */
    int usefulThreads() {
        double chunks =
                Math.min(Math.ceil((double) size / lanes), size * model.nanosPerSolve() / (2 * LEAST_CHUNK_NANOS));
        return (int) Math.min(threads, chunks);
    }

    @Override
    public boolean doChunk(List<double[]> buffers) {
        int from;
        int to;
        do {
            from = next.get();
            if (from == size) {
                return false;
            }
            to = from + chunkSize(size - from);
        } while (!next.compareAndSet(from, to));
        try {
            solve(from, to - from, buffers);
        } catch (Throwable thrown) {
            fail(from, thrown);
        }
        finish(to - from);
        return true;
    }

    private void solve(int first, int count, List<double[]> buffers) {
        while (buffers.size() < count) {
            buffers.add(new double[model.model().dimension()]);
        }
        double[][] chunk = new double[count][];
        for (int k = 0; k < count; k++) {
            chunk[k] = buffers.get(k);
            points.write(first + k, chunk[k]);
        }
        Outcome[] outcomes = model.solve(chunk, spell);
        for (int k = 0; k < count; k++) {
            answers.set(first + k, chunk[k], outcomes[k]);
        }
    }

    private int chunkSize(int left) {
        double nanos = model.nanosPerSolve();
        double share = threads == 1 ? left + lanes : Math.max(left / (2.0 * threads), LEAST_CHUNK_NANOS / nanos);
        int most = Math.min(
                MOST_CHUNK_POINTS,
                MOST_CHUNK_NUMBERS / Math.max(1, model.model().dimension()));
        int count = (int) Math.min(share, Math.min(most, MOST_CHUNK_NANOS / nanos));
        return Math.min(left, Math.max(1, count / lanes) * lanes);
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
        finish(size - next.getAndSet(size));
    }

    @SuppressWarnings("ReferenceEquality")
    private void finish(int count) {
        if (unfinished.addAndGet(-count) == 0 && Thread.currentThread() != owner) {
            LockSupport.unpark(owner);
        }
    }

    boolean hasChunks() {
        return next.get() < size;
    }

    boolean isFinished() {
        return unfinished.get() == 0;
    }

    int finished() {
        return size - unfinished.get();
    }

    /** Throws the first failure of a finished batch. */
    synchronized void requireNoFailure() {
        if (failure != null) {
            rethrow(failure);
        }
    }

    /** Throws on this thread what another has caught. */
    static void rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }
}
