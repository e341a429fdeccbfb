package dev.quadrille.engine.evaluator;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.engine.study.PreparedModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Solves batches on the calling thread and its workers, within the budget, and keeps the monitor informed. */
public final class ParallelEvaluator implements Evaluator, AutoCloseable {
    private static final long REPORT_NANOS = 100_000_000;

    private final CheckedModel model;
    private final CheckedModel withExtras;
    private final CheckedLevels levels;
    private final int threads;
    private final Goal goal;
    private final RunMonitor monitor;
    private final Workers workers = new Workers();
    private final List<double[]> buffers = new ArrayList<>();
    private final AtomicBoolean runsTasks = new AtomicBoolean();
    private final Map<CheckedModel, Double> nanosPerSolve = new HashMap<>();
    private double errorEstimate = Double.NaN;
    private long lastReport = System.nanoTime() - REPORT_NANOS;
    private long solves;
    private @Nullable RuntimeException failure;

    public ParallelEvaluator(PreparedModel model, Likelihood likelihood, int threads, Goal goal, RunMonitor monitor) {
        if (threads < 1) {
            throw new IllegalArgumentException("a run needs at least 1 thread, not " + threads);
        }
        this.model = new CheckedModel(model, false, likelihood::misfit);
        this.withExtras = new CheckedModel(model, true, likelihood::misfit);
        this.levels = new CheckedLevels(model, this.model);
        this.threads = threads;
        this.goal = goal;
        this.monitor = monitor;
    }

    @Override
    public List<Solution> solve(Points points) {
        return solve(model, points);
    }

    @Override
    public List<Solution> solveWithExtras(Points points) {
        return solve(withExtras, points);
    }

    @Override
    public List<MeshLevel> levels() {
        return levels.list();
    }

    @Override
    public synchronized List<Solution> solveAtLevel(int level, Points points) {
        return solve(levels.at(level), points);
    }

    @Override
    public boolean hasAdjoint() {
        return model.hasAdjoint();
    }

    @Override
    public Linearisation linearise(double[] point) {
        Linearisation checked = asOneSolve(() -> model.linearise(point));
        return new Linearisation() {
            @Override
            public double[] outputs() {
                return checked.outputs();
            }

            @Override
            public double[] adjoint(double[] weights) {
                return asOneSolve(() -> checked.adjoint(weights));
            }
        };
    }

    private synchronized <T> T asOneSolve(Supplier<T> work) {
        requireRoomFor(1);
        try {
            checkIn(solves++);
            return work.get();
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    private void requireRoomFor(int size) {
        requireNoFailure();
        if (size > remaining()) {
            throw new IllegalStateException(
                    "the estimator asked for " + size + " solves, but max-solves leaves only " + remaining());
        }
    }

    private synchronized List<Solution> solve(CheckedModel chosen, Points points) {
        int size = points.size();
        requireRoomFor(size);
        Batch batch = new Batch(chosen, points, threads, nanosPerSolve.getOrDefault(chosen, Double.POSITIVE_INFINITY));
        try {
            complete(batch, size, chosen.lanes());
            nanosPerSolve.put(chosen, batch.nanosPerSolve());
            solves += size;
            return batch.solutions();
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        } finally {
            batch.abandon();
            workers.withdraw();
        }
    }

    private void complete(Batch batch, int size, int lanes) {
        checkIn(solves);
        int helpers = 0;
        do {
            // Asked anew after each chunk, since solves may turn out slower than the last ones.
            double chunks = Math.min(
                    Math.ceil((double) size / lanes), size * batch.nanosPerSolve() / (2 * Batch.LEAST_CHUNK_NANOS));
            int wanted = (int) Math.min(threads, chunks) - 1;
            if (wanted > helpers && batch.hasChunks()) {
                helpers = wanted;
                workers.offer(batch, helpers);
            }
            checkIn(solves + batch.finished());
        } while (batch.doChunk(buffers));
        long idleSince = System.nanoTime();
        while (!batch.isFinished()) {
            Workers.pause(idleSince);
            checkIn(solves + batch.finished());
        }
    }

    /** Runs an estimator's own tasks on the same threads; within such a task, in turn. */
    public <T> List<T> inParallel(int count, IntFunction<T> task) {
        if (count < 2 || !runsTasks.compareAndSet(false, true)) {
            return IntStream.range(0, count).mapToObj(task).toList();
        }
        Tasks<T> tasks = new Tasks<>(count, task);
        try {
            workers.offer(tasks, Math.min(threads, count) - 1);
            while (tasks.doChunk(buffers)) {
                progress(Double.NaN);
            }
        } finally {
            tasks.finish();
            workers.withdraw();
            runsTasks.set(false);
        }
        return tasks.results();
    }

    /** Notes the estimator's latest error estimate, unless that is NaN, for the monitor. */
    public synchronized void progress(double estimate) {
        errorEstimate = Double.isNaN(estimate) ? errorEstimate : estimate;
        checkIn(solves);
    }

    /** Throws once the run is cancelled. */
    public synchronized void checkIn() {
        checkIn(solves);
    }

    /** Counts a solve that is made without the evaluator, if the budget allows one. */
    public synchronized boolean spendSolve() {
        checkIn(solves);
        boolean allowed = remaining() > 0;
        solves += allowed ? 1 : 0;
        return allowed;
    }

    private void checkIn(long solved) {
        if (monitor.cancelled() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the run was cancelled");
        }
        long now = System.nanoTime();
        if (now - lastReport >= REPORT_NANOS) {
            lastReport = now;
            monitor.progress(new RunMonitor.Progress(solved, errorEstimate, goal));
        }
    }

    /** Throws again what an estimator may have caught: a failed solve is never dropped. */
    public synchronized void requireNoFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public synchronized long solves() {
        return solves;
    }

    @Override
    public synchronized long remaining() {
        return goal.maxSolves() - solves;
    }

    @Override
    public void close() {
        workers.close();
        levels.close();
    }
}
