package dev.quadrille.numerics.kernel;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ToDoubleFunction;

/**
 * Gives a run a plain kernel until its vector twin is faster. Before the JIT's last tier has compiled it, vector code
 * is a hundred times slower, and getting it there costs about 0.2 s of processor time. So it is rehearsed on a tiny
 * problem, and only once a run has worked long enough to repay that. Twins give the same bits, so the clock decides no
 * result. Threads may share this.
 *
 * @param <K> the kernel's interface
 */
public final class WarmUp<K> {
    private static final long WORK_BEFORE_REHEARSING = 150_000_000;
    /** Mostly a rehearsal waits for the compiler, which drops a method that goes uncalled; so it is brief and often. */
    private static final int WORK_PER_REHEARSING = 2;
    /** Rehearsals stop here, as they must on a JVM that never compiles vectors. */
    private static final long MOST_REHEARSING = 2_000_000_000;

    private final K plain;
    private final K widest;
    private final ToDoubleFunction<K> rehearsal;
    /** Nanoseconds of work not yet matched by rehearsing. */
    private final AtomicLong credit = new AtomicLong(-WORK_BEFORE_REHEARSING);

    private final ReentrantLock rehearsing = new ReentrantLock();
    private long rehearsed;
    private volatile boolean settled;
    private volatile K current;

    /**
     * @param widest the vector twin, or {@code plain} on a host that cannot run it
     * @param rehearsal runs every method of a kernel on a tiny problem, and gives the time for a unit of work
     */
    public WarmUp(K plain, K widest, ToDoubleFunction<K> rehearsal) {
        this.plain = plain;
        this.widest = widest;
        this.rehearsal = rehearsal;
        current = plain;
        settled = widest.equals(plain);
    }

    public K current() {
        return current;
    }

    /**
     * Reports work that vectors could have done. The caller may be kept for half as long.
     *
     * @param nanoseconds what the plain kernel takes for it on a fast core: counted, since a cold or busy machine's
     *     clock would make a short run look long
     */
    public void worked(long nanoseconds) {
        if (settled || credit.addAndGet(nanoseconds) < 0 || !rehearsing.tryLock()) {
            return;
        }
        try {
            while (!settled && credit.get() >= 0) {
                long start = System.nanoTime();
                if (leastTime(widest) < leastTime(plain)) {
                    current = widest;
                    settled = true;
                }
                // On a busy machine, time spent waiting for the processor must not end the rehearsals.
                long spent = Math.min(System.nanoTime() - start, 1_000_000);
                credit.addAndGet(-WORK_PER_REHEARSING * spent);
                rehearsed += spent;
                if (rehearsed > MOST_REHEARSING) {
                    settled = true;
                }
            }
        } finally {
            rehearsing.unlock();
        }
    }

    /** The least of several timings, so that a pause cannot flatter the other kernel. */
    private double leastTime(K kernel) {
        double least = Double.POSITIVE_INFINITY;
        for (int round = 0; round < 3; round++) {
            least = Math.min(least, rehearsal.applyAsDouble(kernel));
        }
        return least;
    }
}
