package dev.quadrille.engine;

import dev.quadrille.api.Settings;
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
import dev.quadrille.engine.evaluator.FailurePolicy;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.StudyTables;
import dev.quadrille.engine.study.Views;
import java.util.Arrays;
import java.util.List;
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
        outputs = new CheckedModel(model, true, FailurePolicy.STRICT).solve(point);
    }

    /** Solves at {@code [solve] at} or the nominal parameters. */
    static SolveResult solve(Study study, Plugins plugins) {
        Experiment experiment = new Experiment(study, plugins);
        double[] values = experiment.values();
        GivenPoint given = new GivenPoint(study, plugins, experiment);
        try (PreparedModel model = experiment.prepare(given::supportOf, true)) {
            NoisyData data = model.data(values);
            double[] point = given.of(model);
            return new SingleSolve(experiment, model, point).comparedWith(values, data, point);
        }
    }

    /** Solves at {@code [solve] at} or a draw from the prior, and adds a draw of the noise. */
    static Simulation simulate(Study study, Plugins plugins) {
        Experiment experiment = Experiment.toSimulate(study, plugins);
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
        GivenPoint given = new GivenPoint(study, plugins, experiment);
        long seed = tables.get(StudyTables.ESTIMATOR).get(Goal.SEED);
        Optional<PriorTable> prior =
                at.isEmpty() ? Optional.of(new PriorTable(study, plugins, experiment)) : Optional.empty();
        try (PreparedModel model = prior.map(table -> experiment.prepare(table, true))
                .orElseGet(() -> experiment.prepare(given::supportOf, true))) {
            List<Parameter> parameters = model.listedParameters();
            double[] truth = prior.map(table -> draw(lawOf(model, table), RandomStreams.of(seed, "simulated truth")))
                    .orElseGet(() -> given.of(model));
            SingleSolve solve = new SingleSolve(experiment, model, truth);
            double[] values = model.data(Arrays.copyOf(solve.outputs, experiment.observations()))
                    .perturbed(truth, RandomStreams.of(seed, "simulated noise"));
            return new Simulation(
                    seed,
                    at.isEmpty(),
                    Views.of(
                            parameters.size(),
                            j -> new Simulation.Truth(parameters.get(j).name(), truth[j])),
                    experiment.dataWith(values),
                    solve.comparedWith(values, model.data(values), truth));
        }
    }

    private SolveResult comparedWith(double[] values, NoisyData data, double[] point) {
        data.requireDefined(point, outputs);
        int observations = values.length;
        return new SolveResult(
                Views.of(
                        observations,
                        i -> new SolveResult.Fit(experiment.observed().get(i), values[i], outputs[i])),
                Views.of(
                        experiment.predicted().size(),
                        i -> new SolveResult.Prediction(
                                experiment.predicted().get(i), outputs[model.outputOfPrediction(i)])),
                Views.concat(
                        NodalPoints.fields(model, point),
                        model.fields(true, block -> List.of(block.component("value", output -> outputs[output])))),
                model.facts(),
                data.chi2(point, outputs),
                data.logNormaliser() - data.misfit(point, outputs));
    }

    private static JointLaw lawOf(PreparedModel model, PriorTable table) {
        return model.unknownField()
                .map(field -> RepeatedLaw.of(table.sliceLawOf(field), field.slices()))
                .orElseGet(() -> table.lawOf(model));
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
}
