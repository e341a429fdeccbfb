package dev.quadrille.engine.posterior;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.api.study.BestFit;
import dev.quadrille.api.study.Quantiles;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Sampling;
import dev.quadrille.engine.noise.NewNoise;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.rows.Layout;
import dev.quadrille.engine.rows.Rows;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.Views;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The quantiles, probabilities and the like of one estimate. They are empty or NaN where it cannot give them. */
public final class Posterior {
    private static final double[] BAND = {0.025, 0.975};

    private final RunContext run;
    private final Experiment experiment;
    private final PreparedModel model;
    private final Estimate estimate;
    private final NoisyData data;
    private final int listed;
    private final Optional<Cloud> cloud;
    private final Optional<Marginals> marginals;
    private final List<String> names = new ArrayList<>(List.of(Quantiles.MEDIAN, Quantiles.LOWER, Quantiles.UPPER));
    private final double[] levels;

    /** For each parameter and then each prediction, a value for each name. */
    private final List<double[]> quantiles;

    public Posterior(RunContext run, Experiment experiment, PreparedModel model, NoisyData data, Estimate estimate) {
        this.data = data;
        this.run = run;
        this.experiment = experiment;
        this.model = model;
        this.estimate = estimate;
        listed = model.listedParameters().size();
        Problem problem = run.problem();
        cloud = estimate.samples().stream().anyMatch(sample -> sample.weight() > 0)
                ? Optional.of(new Cloud(estimate.samples(), problem, data::noiseScale, listed))
                : Optional.empty();
        marginals = cloud.<Marginals>map(samples -> new SampledMarginals(samples, run.random("result noise")))
                .or(() -> isGaussian(problem) && estimate.predictions().size() == problem.predictions()
                        ? Optional.of(new GaussianMarginals(estimate.predictions()))
                        : Optional.empty());
        experiment.levels().forEach(level -> names.add(Quantiles.at(level)));
        levels = Stream.concat(Stream.of(0.5, BAND[0], BAND[1]), experiment.levels().stream())
                .mapToDouble(level -> level)
                .toArray();
        quantiles = marginals
                .map(known -> run.inParallel(listed + problem.predictions(), q -> known.quantiles(q, levels)))
                .orElse(List.of());
    }

    private static boolean isGaussian(Problem problem) {
        return problem instanceof FieldProblem field
                && field.evolution().isPresent()
                && field.slicePrior() instanceof GaussianLaw
                && field.likelihood() instanceof GaussianLikelihood;
    }

    private int quantityOf(int output) {
        return listed + output - experiment.observations();
    }

    /** The quantiles of a parameter, by name. */
    public Map<String, Double> ofParameter(int parameter) {
        return named(parameter);
    }

    private Map<String, Double> named(int quantity) {
        Map<String, Double> named = new LinkedHashMap<>();
        for (int k = 0; k < names.size() && marginals.isPresent(); k++) {
            named.put(names.get(k), quantiles.get(quantity)[k]);
        }
        return named;
    }

    /** The quantiles of each predicted row, by name. If any has the band of a new measurement, all have its names. */
    public List<Map<String, Double>> ofRows() {
        int count = experiment.predicted().size();
        List<Optional<double[]>> measured = run.inParallel(
                count,
                i -> experiment.noiseOfPrediction(i).flatMap(noise -> measured(model.outputOfPrediction(i), noise)));
        boolean any = measured.stream().anyMatch(Optional::isPresent);
        return Views.of(count, i -> {
            Map<String, Double> named = named(quantityOf(model.outputOfPrediction(i)));
            if (any) {
                named.put(
                        Quantiles.NEW_LOWER,
                        measured.get(i).map(band -> band[0]).orElse(Double.NaN));
                named.put(
                        Quantiles.NEW_UPPER,
                        measured.get(i).map(band -> band[1]).orElse(Double.NaN));
            }
            return named;
        });
    }

    private Optional<double[]> measured(int output, NewNoise noise) {
        return marginals.map(known -> known.measured(quantityOf(output), noise, BAND));
    }

    /** The quantiles of the grid or of a field. */
    public List<Field.Component> of(PreparedModel.Block block) {
        int size = block.shape().size();
        List<Field.Component> components = new ArrayList<>();
        if (block.byProduct() && !estimate.extraSamples().isEmpty()) {
            List<double[]> samples = estimate.extraSamples();
            double[] weights = new double[samples.size()];
            Arrays.fill(weights, 1.0 / weights.length);
            int first = block.first() - model.outputs();
            add(components, names, run.inParallel(size, point -> {
                double[] values = new double[weights.length];
                Arrays.setAll(values, i -> samples.get(i)[first + point]);
                return new Weighted(values, weights).quantiles(levels);
            }));
        } else if (!block.byProduct() && marginals.isPresent()) {
            add(components, names, quantiles.subList(quantityOf(block.first()), quantityOf(block.first() + size)));
            experiment
                    .noise()
                    .ofNew(Optional.empty())
                    .filter(_ -> block.isGrid())
                    .ifPresent(noise -> add(
                            components,
                            List.of(Quantiles.NEW_LOWER, Quantiles.NEW_UPPER),
                            run.inParallel(
                                    size,
                                    point -> measured(block.first() + point, noise)
                                            .orElseThrow())));
        }
        return components;
    }

    private static void add(List<Field.Component> components, List<String> names, List<double[]> points) {
        for (int k = 0; k < names.size(); k++) {
            int column = k;
            components.add(new Field.Component(
                    names.get(k),
                    points.stream().mapToDouble(values -> values[column]).toArray()));
        }
    }

    public List<RunResult.Event> events() {
        Layout layout = model.layout();
        return layout.formulas().events().stream()
                .map(event -> marginals
                        .map(known -> known.chance(
                                event,
                                Arrays.stream(event.inputs())
                                        .map(slot -> slot < listed ? slot : listed + layout.predictionIn(slot))
                                        .toArray(),
                                new double[layout.formulas().slots()]))
                        .orElse(new RunResult.Event(event.formula().toString(), Double.NaN, Double.NaN)))
                .toList();
    }

    public Optional<Sampling> sampling(List<RunResult.Unknown> parameters) {
        List<Joint.Quantity> unknowns = Views.of(
                listed,
                j -> new Joint.Quantity(
                        parameters.get(j).name(), j, parameters.get(j).information()));
        List<Joint.Quantity> rows = Views.of(experiment.predicted().size(), i -> {
            Optional<String> name = experiment.predicted().get(i).get(Rows.NAME);
            return new Joint.Quantity(
                    name.orElse("prediction " + (i + 1)),
                    quantityOf(model.outputOfPrediction(i)),
                    name.isPresent() ? 1 : 0);
        });
        return cloud.map(samples -> Joint.of(samples, unknowns, rows, experiment.draws(), run));
    }

    public Optional<BestFit> bestFit() {
        return estimate.bestFit()
                .filter(_ -> experiment.observations() > 0)
                .map(best -> FitCheck.of(best, run.problem(), cloud, estimate.spectrum(), experiment.observed(), data));
    }
}
