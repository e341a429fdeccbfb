package dev.quadrille.engine;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.evaluator.ParallelEvaluator;
import dev.quadrille.engine.noise.GaussianData;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.StudyTables;
import dev.quadrille.engine.study.Views;
import dev.quadrille.numerics.probability.PriorMoments;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
        GaussianData data = experiment.noise().about(experiment.values());
        PriorTable prior = new PriorTable(study, plugins);
        Settings settings = study.tables().get(StudyTables.ESTIMATOR);
        Goal goal = Goal.from(settings);
        Optional<PosteriorEstimator> named = namedEstimator(settings, plugins);
        named.ifPresent(estimator -> settings.only(Plugins.keysOf(estimator)));

        try (PreparedModel model = experiment.prepare(prior::supportOf, goal.controls(Goal.Control.PREDICTIONS));
                ParallelEvaluator evaluator = new ParallelEvaluator(model, data, threads, goal, monitor)) {
            PreparedProblem problem = model.unknownField()
                    .<PreparedProblem>map(field -> new PreparedFieldProblem(
                            field, prior.sliceLawOf(field), experiment, prior, data, model, evaluator))
                    .orElseGet(
                            () -> new PreparedProblem(prior.lawOf(model.parameters()), experiment, prior, data, model));
            PosteriorEstimator estimator = named.orElseGet(() -> bestEstimator(settings, plugins, problem));
            settings.only(Plugins.keysOf(estimator));
            Run run = new Run(plugins, problem, settings, goal, evaluator);
            Estimate estimate = estimator.estimate(run);
            evaluator.requireNoFailure();
            return run.result(estimator.type(), estimate, experiment, (System.nanoTime() - start) / 1e9);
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

    private RunResult result(String type, Estimate estimate, Experiment experiment, double seconds) {
        List<Settings> predicted = experiment.predicted();
        PreparedModel model = problem.model();
        List<Parameter> parameters = model.listedParameters();
        int observations = problem.observations();
        List<Moments> prior = parameters.isEmpty() ? List.of() : PriorMoments.of(problem.prior());
        List<Moments> posterior = complete(estimate.parameters(), parameters.size(), type);
        List<Moments> predictions = complete(estimate.predictions(), problem.predictions(), type);
        boolean hasExtras = !estimate.extras().isEmpty();
        List<Moments> extras = complete(estimate.extras(), problem.extras(), type);
        IntFunction<Moments> moments = output -> output < model.outputs()
                ? predictions.get(output - observations)
                : extras.get(output - model.outputs());
        double logZ = observations == 0 ? 0 : estimate.logZ();
        return new RunResult(
                type,
                estimate.stop(),
                estimate.explanation(),
                goal,
                estimate.errorEstimate(),
                observations,
                logZ,
                logZ + problem.likelihood().logNormaliser(),
                evaluator.solves(),
                seconds,
                IntStream.range(0, parameters.size())
                        .mapToObj(j -> new RunResult.Unknown(parameters.get(j).name(), prior.get(j), posterior.get(j)))
                        .toList(),
                Views.of(predicted.size(), i -> new RunResult.Prediction(predicted.get(i), predictions.get(i))),
                Views.concat(
                        estimate.fields(),
                        model.fields(
                                hasExtras,
                                List.of(
                                        Map.entry(
                                                "mean",
                                                output -> moments.apply(output).mean()),
                                        Map.entry(
                                                "std",
                                                output -> moments.apply(output).std())))),
                hasExtras ? List.of() : model.byProducts(),
                Views.concat(model.facts(), estimate.facts()),
                Views.concat(estimate.tables(), spectrum(estimate.spectrum())),
                estimate.spectrum(),
                estimate.sensors().stream()
                        .map(sensor -> new RunResult.Sensor(
                                model.sharedCoordinates(sensor.predictions().stream()
                                        .map(i -> observations + i)
                                        .toList()),
                                sensor.gain()))
                        .toList(),
                Views.of(
                        Math.min(estimate.sobol().size(), model.probes() - observations),
                        i -> new RunResult.Sensitivity(
                                experiment.probes().get(observations + i),
                                estimate.sobol().get(i))),
                estimate.attachments());
    }

    private static List<Table> spectrum(List<Double> eigenvalues) {
        List<double[]> rows = Views.of(eigenvalues.size(), i -> new double[] {i + 1, eigenvalues.get(i)});
        return rows.isEmpty() ? List.of() : List.of(new Table("spectrum", List.of("index", "eigenvalue"), rows));
    }

    private static List<Moments> complete(List<Moments> moments, int size, String estimator) {
        if (!moments.isEmpty() && moments.size() != size) {
            throw new IllegalStateException(
                    "the estimator " + estimator + " gave " + moments.size() + " moments for " + size + " quantities");
        }
        return moments.isEmpty() ? Collections.nCopies(size, PriorMoments.UNKNOWN) : moments;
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
