package dev.quadrille.engine.journal;

import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Waits that an interrupt does not cut short. */
public final class Threads {
    private Threads() {}

    /** Returns once each has ended, and leaves an interrupt for the caller to find. */
    public static void join(List<Thread> threads) {
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException _) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits for all of a short time, whoever unparks the thread. */
    public static void pause(long nanos) {
        for (long end = System.nanoTime() + nanos; end - System.nanoTime() > 0; ) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }
}
