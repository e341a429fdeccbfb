package dev.quadrille.engine;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.RepeatedLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.evaluator.CheckedModel;
import dev.quadrille.engine.noise.GaussianData;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.StudyTables;
import dev.quadrille.engine.study.Views;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One forward solve: to compare with the data, or to make data. */
final class SingleSolve {
    private final Experiment experiment;
    private final PreparedModel model;
    private final double[] outputs;

    private SingleSolve(Experiment experiment, PreparedModel model, double[] point) {
        this.experiment = experiment;
        this.model = model;
        outputs = new CheckedModel(model, true, (at, values) -> 0).solve(point).outputs();
    }

    /** Solves at {@code [solve] at} or the nominal parameters. */
    static SolveResult solve(Study study, Plugins plugins) {
        Experiment experiment = new Experiment(study, plugins);
        double[] values = experiment.values();
        GaussianData data = experiment.noise().about(values);
        Optional<Value> at = study.tables().get(StudyTables.SOLVE).get(StudyTables.AT);
        try (PreparedModel model = experiment.prepare(parameters -> supportOf(point(at, parameters)), true)) {
            double[] point = point(at, model);
            return new SingleSolve(experiment, model, point).comparedWith(values, data, point);
        }
    }

    /** Solves at {@code [solve] at} or a draw from the prior, and adds a draw of the noise. */
    static Simulation simulate(Study study, Plugins plugins) {
        Experiment experiment = new Experiment(study, plugins);
        Settings tables = study.tables();
        Optional<Value> at = tables.get(StudyTables.SOLVE).get(StudyTables.AT);
        if (experiment.observations() == 0) {
            throw tables.error(
                    StudyTables.DATA,
                    "is missing; add it, with the noise and the rows to simulate; they need no value");
        }
        if (at.isEmpty() && !tables.has(StudyTables.PRIOR)) {
            throw tables.error(
                    StudyTables.PRIOR, "is missing; add it to draw the truth from, or give the truth as [solve] at");
        }
        long seed = tables.get(StudyTables.ESTIMATOR).get(Goal.SEED);
        Optional<PriorTable> prior = at.isEmpty() ? Optional.of(new PriorTable(study, plugins)) : Optional.empty();
        try (PreparedModel model = experiment.prepare(
                parameters -> prior.map(table -> table.supportOf(parameters))
                        .orElseGet(() -> supportOf(point(at, parameters))),
                true)) {
            List<Parameter> parameters = model.listedParameters();
            double[] truth = prior.map(table -> draw(lawOf(model, table), RandomStreams.of(seed, "simulated truth")))
                    .orElseGet(() -> point(at, model));
            SingleSolve solve = new SingleSolve(experiment, model, truth);
            double[] values = experiment
                    .noise()
                    .about(Arrays.copyOf(solve.outputs, experiment.observations()))
                    .perturbed(RandomStreams.of(seed, "simulated noise"));
            return new Simulation(
                    seed,
                    at.isEmpty(),
                    Views.of(
                            parameters.size(),
                            j -> new Simulation.Truth(parameters.get(j).name(), truth[j])),
                    experiment.dataWith(values),
                    solve.comparedWith(values, experiment.noise().about(values), truth));
        }
    }

    private SolveResult comparedWith(double[] values, GaussianData data, double[] point) {
        List<Settings> probes = experiment.probes();
        int observations = values.length;
        double misfit = data.misfit(point, outputs);
        return new SolveResult(
                Views.of(observations, i -> new SolveResult.Fit(probes.get(i), values[i], outputs[i])),
                Views.of(
                        experiment.predicted().size(),
                        i -> new SolveResult.Prediction(probes.get(observations + i), outputs[observations + i])),
                Views.concat(
                        NodalPoints.fields(model, point),
                        model.fields(true, List.of(Map.entry("value", output -> outputs[output])))),
                model.facts(),
                2 * misfit,
                data.logNormaliser() - misfit);
    }

    private static List<Interval> supportOf(double[] point) {
        return Arrays.stream(point).mapToObj(x -> new Interval(x, x)).toList();
    }

    private static JointLaw lawOf(PreparedModel model, PriorTable table) {
        return model.unknownField()
                .map(field -> RepeatedLaw.of(table.sliceLawOf(field), field.slices()))
                .orElseGet(() -> table.lawOf(model.parameters()));
    }

    private static double[] point(Optional<Value> given, PreparedModel model) {
        return model.unknownField()
                .map(field -> NodalPoints.read(given, field, model.evolution()))
                .orElseGet(() -> point(given, model.parameters()));
    }

    private static double[] draw(JointLaw law, RandomGenerator random) {
        double[] standard = new double[law.dimension()];
        Arrays.setAll(
                standard,
                j -> law.standard(j) == StandardVariable.NORMAL ? random.nextGaussian() : random.nextDouble(-1, 1));
        double[] point = new double[standard.length];
        law.fromStandard(standard, point);
        return point;
    }

    private static double[] point(Optional<Value> given, List<Parameter> parameters) {
        double[] point = parameters.stream().mapToDouble(Parameter::nominal).toArray();
        if (given.isEmpty()) {
            return point;
        }
        Value at = given.get();
        if (at.content() instanceof Map) {
            List<String> names = parameters.stream().map(Parameter::name).toList();
            at.table().forEach((name, value) -> {
                if (!names.contains(name)) {
                    throw value.origin().error("names no parameter of the model; " + Spelling.cure(name, names));
                }
                point[names.indexOf(name)] = value.number();
            });
            return point;
        }
        if (at.list().size() != point.length) {
            throw at.origin()
                    .error("has " + at.list().size() + " values, but the model has " + point.length
                            + " parameters; give one for each, or a table of some by name");
        }
        return at.list().stream().mapToDouble(Value::number).toArray();
    }
}
