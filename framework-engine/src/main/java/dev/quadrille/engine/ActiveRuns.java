package dev.quadrille.engine;

import dev.quadrille.api.study.RunHandle;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** The runs of one engine, which end when it stops. */
final class ActiveRuns {
    /** A model that heeds no interrupt must not hold up its host for ever. */
    private static final int PATIENCE_SECONDS = 3;

    private final Map<Thread, BackgroundRun> background = new ConcurrentHashMap<>();
    private volatile boolean stopped;

    /** The caller's monitor, which also cancels its run once the engine has stopped. */
    RunMonitor watching(RunMonitor monitor) {
        return new RunMonitor() {
            @Override
            public void progress(Progress progress) {
                monitor.progress(progress);
            }

            @Override
            public void reused(long solves) {
                monitor.reused(solves);
            }

            @Override
            public boolean stopRequested() {
                return monitor.stopRequested();
            }

            @Override
            public boolean cancelled() {
                if (stopped) {
                    throw new CancellationException("the run was cancelled, because the engine has stopped");
                }
                return monitor.cancelled();
            }
        };
    }

    /** Begins the work, and calls {@code ended} once it is over, even if it never began. */
    synchronized RunHandle start(
            String name, Function<RunMonitor, RunResult> work, RunMonitor monitor, Runnable ended) {
        BackgroundRun run = new BackgroundRun();
        if (stopped) {
            run.result().completeExceptionally(new CancellationException("the engine has stopped"));
            ended.run();
            return run;
        }
        // Logged on the caller's thread: SLF4J prints a warning if several threads are the first to use it.
        LoggerFactory.getLogger(ActiveRuns.class).debug("Starting the run of {}", name);
        Thread thread = new Thread(
                () -> {
                    try {
                        run.complete(work, watching(monitor));
                    } finally {
                        background.remove(Thread.currentThread());
                        ended.run();
                    }
                },
                "quadrille-run-" + name);
        thread.setDaemon(false);
        background.put(thread, run);
        thread.start();
        return run;
    }

    /** Cancels every run, and waits for the threads of those in the background. */
    void stop() {
        Map<Thread, BackgroundRun> left;
        synchronized (this) {
            stopped = true;
            left = new HashMap<>(background);
        }
        left.remove(Thread.currentThread());
        left.values().forEach(BackgroundRun::cancel);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        try {
            for (Thread thread : left.keySet()) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                if (thread.isAlive()) {
                    LoggerFactory.getLogger(ActiveRuns.class)
                            .warn("{} is still in its model, and will end when that returns", thread.getName());
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
