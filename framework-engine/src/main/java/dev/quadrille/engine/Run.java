package dev.quadrille.engine;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.evaluator.FailurePolicy;
import dev.quadrille.engine.evaluator.JournalledModels;
import dev.quadrille.engine.evaluator.Lockstep;
import dev.quadrille.engine.evaluator.Models;
import dev.quadrille.engine.evaluator.ParallelEvaluator;
import dev.quadrille.engine.evaluator.Watch;
import dev.quadrille.engine.journal.Journal;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.RunIdentity;
import dev.quadrille.engine.study.StudyTables;
import dev.quadrille.engine.study.Views;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** One estimate of a posterior, from the study to its result. */
final class Run implements RunContext {
    private final Plugins plugins;
    private final PreparedProblem problem;
    private final Settings settings;
    private final Goal goal;
    private final ParallelEvaluator evaluator;

    /** Changing threads at each batch costs more than a quick solve, so it is for those who ask for wide batches. */
    private final Optional<Lockstep> lockstep;

    private Run(Plugins plugins, PreparedProblem problem, Settings settings, Goal goal, ParallelEvaluator evaluator) {
        this.plugins = plugins;
        this.problem = problem;
        this.settings = settings;
        this.goal = goal;
        this.evaluator = evaluator;
        lockstep = goal.batchWidth() > Goal.USUAL_WIDTH ? Optional.of(new Lockstep(evaluator)) : Optional.empty();
    }

    static RunResult of(Study study, Plugins plugins, RunOptions options) {
        long start = System.nanoTime();
        Experiment experiment = new Experiment(study, plugins);
        double[] values = experiment.values();
        PriorTable prior = new PriorTable(study, plugins, experiment);
        Settings settings = study.tables().get(StudyTables.ESTIMATOR);
        Goal goal = Goal.from(settings);
        FailurePolicy policy = FailurePolicy.from(settings);
        EstimatorChoice choice = new EstimatorChoice(settings, plugins);

        try (PreparedModel model = experiment.prepare(prior, goal);
                Models models = new Models(model, policy);
                Journal journal = options.folder()
                        .map(folder -> Journal.in(
                                folder.path(),
                                folder.resumes(),
                                RunIdentity.of(study, plugins, experiment, model, prior)))
                        .orElseGet(Journal::none);
                Watch watch = new Watch(options.monitor(), journal, start, settings)) {
            NoisyData data = model.data(values);
            JournalledModels journalled = new JournalledModels(
                    models,
                    journal,
                    accuracy(model, experiment),
                    model.plain().concurrency().orElse(options.threads()));
            options.cluster().ifPresent(cluster -> cluster.ship(study, RunIdentity.files(study, experiment)));
            try (ParallelEvaluator evaluator = new ParallelEvaluator(journalled, data, options, goal, policy, watch)) {
                Supplier<Run> runs = () ->
                        new Run(plugins, problem(experiment, prior, data, model, evaluator), settings, goal, evaluator);
                Attempts.Made made = new Attempts(runs, choice, evaluator, watch).estimate();
                RunResult result = made.run().report(made.estimator(), made.estimate(), start);
                journal.finish();
                if (journal.reused() > 0 && options.folder().orElseThrow().resumes()) {
                    options.monitor().reused(Math.min(journal.reused(), result.forwardSolves()));
                }
                return result;
            }
        }
    }

    /** As the model states it for each probe, and for the first value of a field. */
    private static List<Accuracy> accuracy(PreparedModel model, Experiment experiment) {
        int outputs = experiment.probes().size() + (model.predictsFields() || model.extras() > 0 ? 1 : 0);
        return Views.of(outputs, model.own(true)::accuracy);
    }

    private static PreparedProblem problem(
            Experiment experiment, PriorTable prior, NoisyData data, PreparedModel model, ParallelEvaluator evaluator) {
        return model.unknownField()
                .<PreparedProblem>map(field -> new PreparedFieldProblem(
                        field, prior.sliceLawOf(field), experiment, prior, data, model, evaluator))
                .orElseGet(() -> new PreparedProblem(prior.lawOf(model), experiment, prior, data, model, evaluator));
    }

    private RunResult report(String estimator, Estimate estimate, long start) {
        Estimate.Builder told = estimate.retold(estimate.stop(), estimate.explanation());
        evaluator.reportFailures(problem.prior(), random("failures")).forEach(told::fact);
        double seconds = (System.nanoTime() - start) / 1e9;
        return new RunReport(this, problem, estimator, told.build()).result(seconds);
    }

    @Override
    public PreparedProblem problem() {
        return problem;
    }

    @Override
    public Goal goal() {
        return goal;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Evaluator evaluator() {
        return lockstep.isPresent() ? lockstep.get() : evaluator;
    }

    @Override
    public <T> List<T> forEachTask(int tasks, IntFunction<T> task) {
        return lockstep.isPresent()
                ? lockstep.get().forEachTask(tasks, task)
                : RunContext.super.forEachTask(tasks, task);
    }

    @Override
    public <T extends Plugin> List<T> plugins(Class<T> kind) {
        return plugins.all(kind);
    }

    @Override
    public RandomGenerator random(String stream) {
        return RandomStreams.of(goal.seed(), stream);
    }

    @Override
    public <T> List<T> inParallel(int tasks, IntFunction<T> task) {
        return evaluator.inParallel(tasks, task);
    }

    @Override
    public boolean stopping() {
        return evaluator.stopping();
    }

    @Override
    public void progress(double errorEstimate) {
        evaluator.progress(errorEstimate);
    }
}
