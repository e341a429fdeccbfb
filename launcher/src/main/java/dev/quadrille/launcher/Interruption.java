package dev.quadrille.launcher;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C into a request to stop, and holds the JVM for a moment so that the command can tidy up. */
final class Interruption implements AutoCloseable {
    private static final int GRACE_SECONDS = 2;

    private final CountDownLatch tidy = new CountDownLatch(1);
    private final Thread hook = new Thread(this::requestAndWait, "quadrille-interruption");
    private volatile boolean requested;

    Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    boolean requested() {
        return requested;
    }

    private void requestAndWait() {
        requested = true;
        try {
            tidy.await(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        if (!requested) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
        tidy.countDown();
    }
}
