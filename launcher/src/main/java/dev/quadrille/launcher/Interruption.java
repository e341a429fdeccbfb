package dev.quadrille.launcher;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C into a request to stop, and holds the JVM for a moment so that the command can tidy up. */
final class Interruption implements AutoCloseable {
    private static final int GRACE_SECONDS = 2;

    private final CountDownLatch tidy = new CountDownLatch(1);
    private final Thread hook = new Thread(this::requestAndWait, "quadrille-interruption");
    private final CountDownLatch stop = new CountDownLatch(1);

    Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Reaches zero at Ctrl-C. */
    CountDownLatch stop() {
        return stop;
    }

    private void requestAndWait() {
        stop.countDown();
        try {
            tidy.await(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        if (stop.getCount() > 0) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
        tidy.countDown();
    }
}
