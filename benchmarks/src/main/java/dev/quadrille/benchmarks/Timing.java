package dev.quadrille.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Times work on one core, by the thread's own processor time, which other jobs on the machine hardly disturb. */
final class Timing {
    private Timing() {}

    /** The seconds of the fastest run of a job that is repeated for about the given time, so that it is warm. */
    static double fastest(double seconds, Runnable job) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long now = threads.getCurrentThreadCpuTime();
        long end = now + (long) (seconds * 1e9);
        long least = Long.MAX_VALUE;
        do {
            long start = now;
            job.run();
            now = threads.getCurrentThreadCpuTime();
            least = Math.min(least, now - start);
        } while (now < end);
        return least / 1e9;
    }
}
