package dev.quadrille.launcher;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/**
 * Turns Ctrl-C, or a scheduler's SIGTERM, into a request to stop. A second Ctrl-C ends the program at once. A shutdown
 * hook would neither hear the second nor let the command choose its exit status.
 */
final class Interruption implements SignalHandler, AutoCloseable {
    /** A command that heeds the request has ended by then. */
    private static final int POLLING_MILLIS = 1000;

    private static final int GRACE_MILLIS = 2000;
    private static final int HASTY_MILLIS = 700;

    /** A wrapper such as `timeout` passes one signal on twice. */
    private static final long ECHO_NANOS = 100_000_000;

    private static final int SIGNALLED = 128;

    private final CountDownLatch tidy = new CountDownLatch(1);
    private final CountDownLatch stop = new CountDownLatch(1);
    private final Map<Signal, SignalHandler> earlier = new HashMap<>();
    private final Thread owner = Thread.currentThread();
    private final boolean patient;
    private long first;

    /** @param patient whether the command may take as long as it needs to stop, since it has an estimate to give */
    Interruption(boolean patient) {
        this.patient = patient;
        for (String name : List.of("INT", "TERM")) {
            Signal signal = new Signal(name);
            earlier.put(signal, Signal.handle(signal, this));
        }
    }

    /** Reaches zero at Ctrl-C. */
    CountDownLatch stop() {
        return stop;
    }

    /** Each signal has a thread of its own. Schedulers repeat their SIGTERM, so that is no second Ctrl-C. */
    @Override
    public void handle(Signal signal) {
        boolean again = isRepeated() && signal.getName().equals("INT");
        if (patient && !again) {
            return;
        }
        try {
            // The interrupt ends a model's own processes, and lets the command remove its temporary files.
            if (again || !tidy.await(POLLING_MILLIS, TimeUnit.MILLISECONDS)) {
                owner.interrupt();
                if (!tidy.await(again ? HASTY_MILLIS : GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                    System.exit(SIGNALLED + signal.getNumber());
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean isRepeated() {
        if (stop.getCount() > 0) {
            first = System.nanoTime();
            stop.countDown();
        }
        return System.nanoTime() - first > ECHO_NANOS;
    }

    @Override
    public void close() {
        earlier.forEach(Signal::handle);
        tidy.countDown();
    }
}
