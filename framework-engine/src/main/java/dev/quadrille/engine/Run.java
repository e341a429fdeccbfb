package dev.quadrille.engine;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.evaluator.ParallelEvaluator;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.StudyTables;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** One estimate of a posterior, from the study to its result. */
final class Run implements RunContext {
    private final Plugins plugins;
    private final PreparedProblem problem;
    private final Settings settings;
    private final Goal goal;
    private final ParallelEvaluator evaluator;

    private Run(Plugins plugins, PreparedProblem problem, Settings settings, Goal goal, ParallelEvaluator evaluator) {
        this.plugins = plugins;
        this.problem = problem;
        this.settings = settings;
        this.goal = goal;
        this.evaluator = evaluator;
    }

    static RunResult of(Study study, Plugins plugins, int threads, RunMonitor monitor) {
        long start = System.nanoTime();
        Experiment experiment = new Experiment(study, plugins);
        double[] values = experiment.values();
        PriorTable prior = new PriorTable(study, plugins, experiment);
        Settings settings = study.tables().get(StudyTables.ESTIMATOR);
        Goal goal = Goal.from(settings);
        Optional<PosteriorEstimator> named = namedEstimator(settings, plugins);
        named.ifPresent(estimator -> settings.only(Plugins.keysOf(estimator)));

        try (PreparedModel model = experiment.prepare(prior, goal);
                ParallelEvaluator evaluator =
                        new ParallelEvaluator(model, model.data(values), threads, goal, monitor)) {
            NoisyData data = model.data(values);
            PreparedProblem problem = model.unknownField()
                    .<PreparedProblem>map(field -> new PreparedFieldProblem(
                            field, prior.sliceLawOf(field), experiment, prior, data, model, evaluator))
                    .orElseGet(
                            () -> new PreparedProblem(prior.lawOf(model), experiment, prior, data, model, evaluator));
            PosteriorEstimator estimator = named.orElseGet(() -> bestEstimator(settings, plugins, problem));
            settings.only(Plugins.keysOf(estimator));
            if (problem instanceof PreparedFieldProblem field
                    && named.map(List::of).orElseGet(() -> plugins.all(PosteriorEstimator.class)).stream()
                            .noneMatch(one -> !one.type().equals(StudyTables.AUTO) && one.rank(field) > 0)) {
                field.requireLinearRows();
            }
            Run run = new Run(plugins, problem, settings, goal, evaluator);
            Estimate estimate = estimator.estimate(run);
            evaluator.requireNoFailure();
            double seconds = (System.nanoTime() - start) / 1e9;
            return new RunReport(run, problem, estimator.type(), estimate).result(seconds);
        }
    }

    private static Optional<PosteriorEstimator> namedEstimator(Settings settings, Plugins plugins) {
        return settings.has(Plugins.TYPE) && !settings.get(Plugins.TYPE).equals(StudyTables.AUTO)
                ? Optional.of(plugins.named(PosteriorEstimator.class, settings))
                : Optional.empty();
    }

    /** Keys of one estimator, such as a rule, choose that one even where the type is left open. */
    private static PosteriorEstimator bestEstimator(Settings settings, Plugins plugins, Problem problem) {
        List<PosteriorEstimator> installed = plugins.all(PosteriorEstimator.class);
        ToLongFunction<PosteriorEstimator> knownKeys =
                one -> Plugins.keysOf(one).stream().filter(settings::has).count();
        long most = installed.stream().mapToLong(knownKeys).max().orElse(0);
        List<PosteriorEstimator> best = Plugins.highest(
                installed.stream()
                        .filter(one -> knownKeys.applyAsLong(one) == most)
                        .toList(),
                one -> one.type().equals(StudyTables.AUTO) ? Integer.MAX_VALUE : one.rank(problem));
        if (best.isEmpty()) {
            throw settings.error(
                    Plugins.TYPE, "cannot be chosen, since no estimator is installed; add a bundle that provides one");
        }
        if (best.size() > 1
                || (best.get(0).rank(problem) <= 0
                        && !best.get(0).type().equals(StudyTables.AUTO)
                        && installed.stream().allMatch(one -> knownKeys.applyAsLong(one) == most))) {
            throw settings.error(
                    Plugins.TYPE,
                    "is left open, but no installed estimator stands out for this problem; name one of "
                            + best.stream().map(Plugin::type).collect(Collectors.joining(", ")));
        }
        return best.get(0);
    }

    @Override
    public Problem problem() {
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
        return evaluator;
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
    public void progress(double errorEstimate) {
        evaluator.progress(errorEstimate);
    }
}
