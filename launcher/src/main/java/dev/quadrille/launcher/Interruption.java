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
    private static final int GRACE_SECONDS = 2;
    private static final int SIGNALLED = 128;

    private final CountDownLatch tidy = new CountDownLatch(1);
    private final CountDownLatch stop = new CountDownLatch(1);
    private final Map<Signal, SignalHandler> earlier = new HashMap<>();
    private final boolean patient;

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

    /** Each signal has a thread of its own. Schedulers and `timeout` repeat their SIGTERM, so that is no second Ctrl-C. */
    @Override
    public void handle(Signal signal) {
        boolean again = stop.getCount() == 0 && signal.getName().equals("INT");
        stop.countDown();
        try {
            if (again || (!patient && !tidy.await(GRACE_SECONDS, TimeUnit.SECONDS))) {
                System.exit(SIGNALLED + signal.getNumber());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        earlier.forEach(Signal::handle);
        tidy.countDown();
    }
}
