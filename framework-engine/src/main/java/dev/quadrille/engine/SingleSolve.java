package dev.quadrille.engine;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.evaluator.CheckedModel;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.GaussianLikelihood;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.StudyTables;
import dev.quadrille.engine.study.Views;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One forward solve, at {@code [solve] at} or the nominal parameters. */
final class SingleSolve {
    private SingleSolve() {}

    static SolveResult of(Study study, Plugins plugins) {
        Experiment experiment = new Experiment(study, plugins);
        Optional<Value> at = study.tables().get(StudyTables.SOLVE).get(StudyTables.AT);
        Simulator simulator = experiment.prepare(parameters -> Arrays.stream(point(at, parameters))
                .mapToObj(x -> new Interval(x, x))
                .toList());
        Solution solution;
        try (CheckedModel model = new CheckedModel(simulator, experiment)) {
            solution = model.solve(point(at, simulator.parameters()));
        }
        double[] outputs = solution.outputs();
        GaussianLikelihood likelihood = experiment.likelihood();
        List<Settings> probes = experiment.probes();
        int observations = likelihood.size();
        return new SolveResult(
                Views.of(observations, i -> new SolveResult.Fit(probes.get(i), likelihood.datum(i), outputs[i])),
                Views.of(
                        experiment.predicted().size(),
                        i -> new SolveResult.Prediction(probes.get(observations + i), outputs[observations + i])),
                experiment.fields(List.of(Map.entry("value", output -> outputs[output]))),
                2 * solution.misfit(),
                likelihood.logNormaliser() - solution.misfit());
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
