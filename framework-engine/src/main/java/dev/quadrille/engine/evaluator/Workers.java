package dev.quadrille.engine.evaluator;

import dev.quadrille.engine.journal.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that help the caller with its batches.
 *
 * <p>An adaptive estimator's batch may last 100 microseconds, and waking a thread takes half of that. So a worker stays
 * awake for a moment after each batch, and the caller never waits for one that has taken no chunk. An executor's
 * futures allow neither.
 */
final class Workers implements AutoCloseable {
    private static final long AWAKE_NANOS = 300_000;
    private static final long LONGEST_SLEEP_NANOS = 100_000_000;

    /** Something that threads take in chunks. */
    interface Work {
        /**
         * Does the next chunk, and says whether there was one.
         *
         * @param buffers the calling thread's own
         */
        boolean doChunk(List<double[]> buffers);
    }

    private final List<Thread> threads = new ArrayList<>();
    private volatile @Nullable Work current;
    private volatile boolean closed;

    /** Lets so many workers take chunks of a batch, starting them at first need. */
    void offer(Work batch, int workers) {
        current = batch;
        for (int w = 0; w < workers; w++) {
            if (w == threads.size()) {
                Thread thread = new Thread(this::work, "quadrille-solver-" + (w + 1));
                thread.setDaemon(true);
                thread.start();
                threads.add(thread);
            } else {
                LockSupport.unpark(threads.get(w));
            }
        }
    }

    /** Lets go of the last batch and its solutions. */
    void withdraw() {
        current = null;
    }

    private void work() {
        List<double[]> buffers = new ArrayList<>();
        long idleSince = System.nanoTime();
        while (!closed) {
            Work batch = current;
            if (batch != null && batch.doChunk(buffers)) {
                idleSince = System.nanoTime();
            } else {
                pause(idleSince);
            }
        }
    }

    /** Waits a little. Yielding, unlike spinning, leaves the core to the JIT compiler and to other programs. */
    @SuppressWarnings("ThreadPriorityCheck")
    static void pause(long idleSince) {
        if (System.nanoTime() - idleSince < AWAKE_NANOS) {
            Thread.yield();
        } else {
            LockSupport.parkNanos(LONGEST_SLEEP_NANOS);
        }
    }

    /** Returns once every worker has ended. */
    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
        Threads.join(threads);
    }
}
