package dev.quadrille.engine;

import dev.quadrille.api.study.RunHandle;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run on a thread of its own. */
final class BackgroundRun implements RunHandle {
    private final CompletableFuture<RunResult> result = new CompletableFuture<>();
    private volatile RunMonitor.@Nullable Progress latest;
    private volatile boolean stopping;
    private volatile boolean cancelled;

    /** Set only during the work, so that no interrupt reaches the host's callbacks, which follow on the same thread. */
    private @Nullable Thread working;

    /** Does the work, which is given the monitor to report to, and completes the result. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void complete(Function<RunMonitor, RunResult> work, RunMonitor monitor) {
        result.whenComplete((_, _) -> cancel());
        try {
            result.complete(interruptibly(work, monitor));
        } catch (RuntimeException | Error failure) {
            result.completeExceptionally(
                    cancelled && !(failure instanceof CancellationException)
                            ? new CancellationException("the run was cancelled").initCause(failure)
                            : failure);
        }
    }

    private RunResult interruptibly(Function<RunMonitor, RunResult> work, RunMonitor monitor) {
        setWorking(Thread.currentThread());
        try {
            if (cancelled) {
                throw new CancellationException("the run was cancelled");
            }
            return work.apply(new RunMonitor() {
                @Override
                public void progress(Progress progress) {
                    latest = progress;
                    monitor.progress(progress);
                }

                @Override
                public void reused(long solves) {
                    monitor.reused(solves);
                }

                @Override
                public boolean stopRequested() {
                    return stopping || monitor.stopRequested();
                }

                @Override
                public boolean cancelled() {
                    return cancelled || monitor.cancelled();
                }
            });
        } finally {
            setWorking(null);
            Thread.interrupted();
        }
    }

    private synchronized void setWorking(@Nullable Thread thread) {
        working = thread;
    }

    @Override
    public Optional<RunMonitor.Progress> progress() {
        return Optional.ofNullable(latest);
    }

    @Override
    public void stop() {
        stopping = true;
    }

    @Override
    public synchronized void cancel() {
        cancelled = true;
        if (working != null) {
            working.interrupt();
        }
    }

    @Override
    public CompletableFuture<RunResult> result() {
        return result;
    }
}
