package dev.quadrille.numerics.kernel;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Gives a run the plain kernels until the vector ones are faster. Before the JIT's last tier has compiled them, those
 * are a hundred times slower, so they are rehearsed on a tiny problem, and only once a run has worked long enough to
 * repay that. Both give the same bits, so the clock decides no result. Threads may share this.
 */
public final class SweepsChoice {
    private static final long WORK_BEFORE_REHEARSING = 60_000_000;
    /** Rehearsals stop here, as they must on a JVM that never compiles vectors. */
    private static final long MOST_REHEARSING = 2_000_000_000;

    private static final int CELLS = 32;
    private static final int ROUNDS = 8;

    /** Nanoseconds of work not yet matched by rehearsing. */
    private final AtomicLong credit = new AtomicLong(-WORK_BEFORE_REHEARSING);

    private final ReentrantLock rehearsing = new ReentrantLock();
    private long rehearsed;
    private volatile boolean settled;
    private volatile Sweeps current = Sweeps.PLAIN;

    public Sweeps current() {
        return current;
    }

    /** Reports time spent on work that vectors could have done. The caller may be kept for a rehearsal as long. */
    public void worked(long nanoseconds) {
        if (settled || credit.addAndGet(nanoseconds) < 0 || !rehearsing.tryLock()) {
            return;
        }
        try {
            while (!settled && credit.get() >= 0) {
                long start = System.nanoTime();
                Sweeps widest = Sweeps.widest();
                // The least of several timings, so that a pause in the plain ones cannot flatter the vectors.
                if (widest.lanes() == 1 || time(widest) < time(Sweeps.PLAIN) * widest.lanes()) {
                    current = widest;
                    settled = true;
                }
                long spent = System.nanoTime() - start;
                credit.addAndGet(-spent);
                rehearsed += spent;
                if (rehearsed > MOST_REHEARSING) {
                    settled = true;
                }
            }
        } finally {
            rehearsing.unlock();
        }
    }

    private static long time(Sweeps sweeps) {
        double[][] arrays = new double[7][(CELLS + 1) * sweeps.lanes()];
        double[] multipliers = arrays[0];
        double[] inversePivots = arrays[1];
        double[] state = arrays[2];
        double[] zeros = arrays[3];
        double[] sums = arrays[4];
        long least = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            sweeps.factor(CELLS, zeros, 1, multipliers, inversePivots);
            sweeps.eliminate(CELLS, multipliers, state, zeros);
            sweeps.recur(CELLS, multipliers, zeros, state, arrays[5], arrays[6], sums);
            sweeps.substitute(CELLS, multipliers, inversePivots, state, sums);
            least = Math.min(least, System.nanoTime() - start);
        }
        return least;
    }
}
