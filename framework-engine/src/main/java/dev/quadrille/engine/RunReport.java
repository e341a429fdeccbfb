package dev.quadrille.engine;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.study.BestFit;
import dev.quadrille.api.study.Measurements;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.engine.evaluator.Failures;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.posterior.Posterior;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.Views;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.PriorMoments;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns an estimate, which knows only the problem's outputs, into the result, which speaks of the study's rows. */
final class RunReport {
    private final RunContext run;
    private final PreparedProblem problem;
    private final Experiment experiment;
    private final PreparedModel model;
    private final String type;
    private final Estimate estimate;
    private final Posterior posterior;
    private final List<Moments> predictions;
    private final List<Moments> extras;

    RunReport(RunContext run, PreparedProblem problem, String type, Estimate estimate) {
        this.run = run;
        this.problem = problem;
        this.type = type;
        this.estimate = estimate;
        experiment = problem.experiment();
        model = problem.model();
        predictions = complete(estimate.predictions(), problem.predictions());
        extras = complete(estimate.extras(), problem.extras());
        posterior = new Posterior(run, experiment, model, problem.data(), estimate);
    }

    RunResult result(double seconds) {
        int observations = problem.observations();
        boolean hasExtras = !estimate.extras().isEmpty();
        // Failed solves cut the prior even where there are no data.
        boolean isPrior = observations == 0
                && estimate.facts().stream().noneMatch(fact -> fact.name().equals(Failures.COUNT));
        double logZ = isPrior ? 0 : estimate.logZ();
        List<RunResult.Unknown> parameters = parameters();
        Optional<BestFit> best = posterior.bestFit();
        return new RunResult(
                type,
                estimate.stop(),
                estimate.explanation(),
                run.goal(),
                estimate.errorEstimate(),
                observations,
                logZ,
                logZ + problem.data().logNormaliser(),
                run.evaluator().solves(),
                seconds,
                parameters,
                rows(),
                Views.concat(estimate.fields(), model.fields(hasExtras, this::components)),
                hasExtras ? List.of() : model.byProducts(),
                Views.concat(model.facts(), estimate.facts()),
                Views.concat(estimate.tables(), spectrum(estimate.spectrum())),
                estimate.spectrum(),
                sensors(),
                sensitivities(),
                estimate.attachments(),
                posterior.events(),
                posterior.sampling(parameters),
                best,
                measurements(best, parameters),
                experiment.provenance());
    }

    /** The noise is that at the best fit, or without one at the posterior mean. */
    private Measurements measurements(Optional<BestFit> best, List<RunResult.Unknown> parameters) {
        NoisyData data = problem.data();
        double[] point = new double[parameters.size()];
        for (int j = 0; j < point.length; j++) {
            point[j] = best.isPresent()
                    ? best.get().parameters().get(j)
                    : parameters.get(j).posterior().mean();
        }
        double[] outputs =
                best.isPresent() ? estimate.bestFit().orElseThrow().solution().outputs() : data.values();
        double[] below = data.moved(point, outputs, -1);
        double[] values = data.moved(point, outputs, 0);
        double[] above = data.moved(point, outputs, 1);
        List<Settings> probes = experiment.observed();
        return new Measurements(
                Views.of(values.length, i -> new Measurements.Datum(probes.get(i), values[i], below[i], above[i])),
                best.isPresent() ? Vectors.scale(data.standardised(point, outputs), -1) : new double[0],
                estimate.fitted());
    }

    private List<RunResult.Unknown> parameters() {
        List<Parameter> parameters = model.listedParameters();
        List<Law> laws = problem.prior() instanceof IndependentLaws independent ? independent.laws() : List.of();
        List<Moments> before = parameters.isEmpty() ? List.of() : PriorMoments.of(problem.prior());
        List<Moments> after = complete(estimate.parameters(), parameters.size());
        return IntStream.range(0, parameters.size())
                .mapToObj(j -> new RunResult.Unknown(
                        parameters.get(j).name(),
                        laws.isEmpty() ? Optional.empty() : Optional.of(laws.get(j)),
                        before.get(j),
                        after.get(j),
                        posterior.ofParameter(j)))
                .toList();
    }

    private List<RunResult.Prediction> rows() {
        List<Map<String, Double>> quantiles = posterior.ofRows();
        return Views.of(
                quantiles.size(),
                i -> new RunResult.Prediction(
                        experiment.predicted().get(i), moments(model.outputOfPrediction(i)), quantiles.get(i)));
    }

    private Moments moments(int output) {
        return output < model.outputs()
                ? predictions.get(output - problem.observations())
                : extras.get(output - model.outputs());
    }

    private List<Field.Component> components(PreparedModel.Block block) {
        return Views.concat(
                List.of(
                        block.component("mean", output -> moments(output).mean()),
                        block.component("std", output -> moments(output).std())),
                posterior.of(block));
    }

    private List<RunResult.Sensor> sensors() {
        return estimate.sensors().stream()
                .map(sensor -> new RunResult.Sensor(
                        model.sharedCoordinates(sensor.predictions().stream()
                                .map(i -> problem.observations() + i)
                                .toList()),
                        sensor.gain()))
                .toList();
    }

    /** Of the predicted rows in the study's order, and then of the grid. */
    private List<RunResult.Sensitivity> sensitivities() {
        int[] outputs = IntStream.concat(
                        IntStream.range(0, experiment.predicted().size()).map(model::outputOfPrediction),
                        model.gridOutputs())
                .filter(output ->
                        output - problem.observations() < estimate.sobol().size())
                .toArray();
        return Views.of(
                outputs.length,
                i -> new RunResult.Sensitivity(
                        model.probe(outputs[i]), estimate.sobol().get(outputs[i] - problem.observations())));
    }

    private static List<Table> spectrum(List<Double> eigenvalues) {
        List<double[]> rows = Views.of(eigenvalues.size(), i -> new double[] {i + 1, eigenvalues.get(i)});
        return rows.isEmpty() ? List.of() : List.of(new Table("spectrum", List.of("index", "eigenvalue"), rows));
    }

    private List<Moments> complete(List<Moments> moments, int size) {
        if (!moments.isEmpty() && moments.size() != size) {
            throw new IllegalStateException(
                    "the estimator " + type + " gave " + moments.size() + " moments for " + size + " quantities");
        }
        return moments.isEmpty() ? Collections.nCopies(size, PriorMoments.UNKNOWN) : moments;
    }
}
