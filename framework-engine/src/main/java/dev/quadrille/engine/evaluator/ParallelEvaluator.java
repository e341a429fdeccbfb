package dev.quadrille.engine.evaluator;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.study.Cluster;
import dev.quadrille.api.study.Outcome;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.engine.journal.Threads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Solves batches on the calling thread and its workers, within the budget, and keeps the monitor informed. */
public final class ParallelEvaluator implements Evaluator, AutoCloseable {
    private static final long REPORT_NANOS = 100_000_000;

    /** Ctrl-C reaches a model's own processes too, and their death may be noticed this much before the signal is. */
    private static final long SIGNAL_NANOS = 50_000_000;

    private final JournalledModels models;
    private final Likelihood likelihood;
    private final int threads;
    private final Optional<Cluster> cluster;
    private final Goal goal;
    private final Watch watch;
    private final Budget budget;
    private final List<double[]> buffers = new ArrayList<>();
    private final AtomicBoolean runsTasks = new AtomicBoolean();
    private Workers workers = new Workers();
    private Failures failures = new Failures();
    private double errorEstimate = Double.NaN;
    private long lastReport = System.nanoTime() - REPORT_NANOS;
    private @Nullable RuntimeException failure;

    public ParallelEvaluator(
            JournalledModels models,
            Likelihood likelihood,
            RunOptions options,
            Goal goal,
            FailurePolicy policy,
            Watch watch) {
        this.models = models;
        this.likelihood = likelihood;
        this.threads = options.threads();
        this.cluster = options.cluster();
        this.goal = goal;
        this.watch = watch;
        budget = new Budget(goal.maxSolves(), Failures.reserve(goal, policy), watch);
    }

    @Override
    public synchronized List<Solution> solve(Points points) {
        return solve(models.of(0, false), points);
    }

    @Override
    public synchronized List<Solution> solveWithExtras(Points points) {
        return solve(models.of(0, true), points);
    }

    @Override
    public List<MeshLevel> levels() {
        return models.levels();
    }

    @Override
    public synchronized List<Solution> solveAtLevel(int level, Points points) {
        return solve(models.of(level, false), points);
    }

    @Override
    public boolean hasAdjoint() {
        return models.linearisations().model().hasAdjoint();
    }

    @Override
    public Linearisation linearise(double[] point) {
        return new JournalledLinearisation(models, point, this::solveOne);
    }

    private synchronized double[] solveOne(
            JournalledModel model, double[] inputs, int outputs, Supplier<double[]> work) {
        Outcome[] outcome = new Outcome[1];
        spend(model, 1, spell -> {
            outcome[0] = model.solve(inputs, work, spell);
            return outcome[0].failure().stream().toList();
        });
        return outcome[0].failure().isPresent() ? Solution.failure(outputs).outputs() : outcome[0].outputs();
    }

    private List<Solution> solve(JournalledModel model, Points points) {
        Answers answers = new Answers(points.size(), model.model().outputs(), likelihood);
        spend(model, points.size(), spell -> {
            if (cluster.isPresent()) {
                new ClusterBatch(cluster.get(), model, answers, done -> checkIn(budget.spent() + done)).solve(points);
            } else {
                complete(new Batch(model, points, answers, models.threads(), spell));
            }
            return answers.failures();
        });
        return answers.solutions();
    }

    /** @param work gives the messages of the failures that were forgiven */
    private void spend(JournalledModel model, int size, Function<Spell, Collection<String>> work) {
        requireNoFailure();
        budget.requireRoomFor(size);
        Spell spell = new Spell(model);
        try {
            checkIn(budget.spent());
            models.journal().begin();
            watch.follow(spell);
            Collection<String> failed = work.apply(spell);
            if (!failed.isEmpty() && maySignalHaveFailed(spell, 0)) {
                throw new Abandoned();
            }
            failed.forEach(failures::add);
            budget.spend(size);
        } catch (RuntimeException e) {
            boolean stopped = e instanceof SolveException && maySignalHaveFailed(spell, SIGNAL_NANOS);
            failure = spell.failWith(stopped ? new Abandoned() : e);
            spell.end();
            workers.close();
            workers = new Workers();
            throw failure;
        } finally {
            spell.end();
            watch.follow(null);
        }
    }

    private boolean maySignalHaveFailed(Spell spell, long waitNanos) {
        if (!spell.isSlow() || budget.isRetracing()) {
            return false;
        }
        Threads.pause(waitNanos);
        return watch.stoppedBy().isPresent();
    }

    private void complete(Batch batch) {
        long before = budget.spent();
        int helpers = 0;
        try {
            do {
                // Asked anew after each chunk, since solves may turn out slower than the last ones.
                int wanted = batch.usefulThreads() - 1;
                if (wanted > helpers && batch.hasChunks()) {
                    helpers = wanted;
                    workers.offer(batch, helpers);
                }
                checkIn(before + batch.finished());
            } while (batch.doChunk(buffers));
            long idleSince = System.nanoTime();
            while (!batch.isFinished()) {
                Workers.pause(idleSince);
                checkIn(before + batch.finished());
            }
            batch.requireNoFailure();
        } finally {
            batch.abandon();
            workers.withdraw();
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
        checkIn();
    }

    /** Throws once the run is cancelled. */
    public synchronized void checkIn() {
        checkIn(budget.spent());
    }

    /** Counts a solve that is made without the evaluator, if the budget allows one. */
    public synchronized boolean spendSolve() {
        checkIn();
        boolean allowed = remaining() > 0;
        budget.spend(allowed ? 1 : 0);
        return allowed;
    }

    private void checkIn(long solved) {
        watch.check();
        long now = System.nanoTime();
        if (now - lastReport >= REPORT_NANOS) {
            lastReport = now;
            watch.monitor().progress(new RunMonitor.Progress(solved, errorEstimate, goal));
        }
    }

    /** Throws again what an estimator may have caught: a failed solve is never dropped. */
    public synchronized void requireNoFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    /** How many solves failed, and on how much of the prior; nothing if none did. It may spend more solves. */
    public synchronized List<Fact> reportFailures(JointLaw prior, RandomGenerator random) {
        budget.releaseReserve();
        return failures.facts(this, prior, random);
    }

    /** See {@link RunContext#stopping}. */
    public boolean stopping() {
        return budget.isStopping();
    }

    /** Leaves no solve to spend. */
    public void curtail() {
        budget.curtail();
    }

    /** Whether the estimator has been told to stop early. */
    public boolean wasCurtailed() {
        return budget.wasCurtailed();
    }

    /**
     * After {@link Abandoned}, makes ready for the estimator to begin again. It will find its solves in the journal, and be
     * told that none remain where it planned the abandoned ones.
     *
     * @return false if it has finished no solve by then
     */
    public synchronized boolean rewind() {
        if (!budget.rewind()) {
            return false;
        }
        models.journal().rewind();
        failure = null;
        failures = new Failures();
        return true;
    }

    @Override
    public long solves() {
        return budget.spent();
    }

    @Override
    public long remaining() {
        return budget.remaining();
    }

    @Override
    public void close() {
        workers.close();
    }
}
