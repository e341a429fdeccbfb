package dev.quadrille.launcher.shell;

import dev.quadrille.api.command.Invocation;

/** Passes on the launcher's request to stop, such as SIGTERM, while it is open. */
final class StopRelay implements AutoCloseable {
    private final Thread thread;

    StopRelay(Invocation call, Runnable stop) {
        thread = new Thread(() -> relay(call, stop), "quadrille-shell-stop");
        thread.start();
    }

    private static void relay(Invocation call, Runnable stop) {
        try {
            call.stop().await();
            stop.run();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
