package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.elliptic.Elliptic;
import dev.quadrille.engine.Engine;
import dev.quadrille.forward.formula.FormulaModel;
import dev.quadrille.laplace.Laplace;
import dev.quadrille.priors.GaussianPrior;
import dev.quadrille.priors.SpdePrior;
import dev.quadrille.priors.UniformPrior;
import dev.quadrille.quadrature.rule.ClenshawCurtis;
import dev.quadrille.quadrature.rule.GaussHermite;
import dev.quadrille.quadrature.rule.GaussLegendre;
import dev.quadrille.quadrature.rule.GaussPatterson;
import dev.quadrille.quadrature.rule.GenzKeister;
import dev.quadrille.quadrature.rule.RLeja;
import dev.quadrille.quadrature.rule.WeightedLeja;
import dev.quadrille.quadrature.smolyak.RecentredSmolyak;
import dev.quadrille.quadrature.smolyak.Smolyak;
import dev.quadrille.quadrature.surrogate.Surrogate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Studies whose posteriors are known, each by log Z and the moments of its first parameter. */
@SuppressWarnings("ImmutableEnumChecker")
enum Known {
    /** y1 + y2 = 1 and y1 - y2 = 3, each with noise 0.1, under standard normal priors. */
    LINEAR("gaussian", 3, 0.1, List.of("y1 + y2", "y1 - y2"), List.of(1.0, 3.0)) {
        @Override
        double[] truth() {
            return new double[] {Math.log(0.01 / 2.01) - 10 / (2 * 2.01), 4 / 2.01, Math.sqrt(0.01 / 2.01)};
        }
    },
    /** Two peaks of unequal weight, near 1.06 and -0.76. */
    TWO_MODES("gaussian", 2, 0.02, List.of("y1^2 - 0.3*y1"), List.of(0.8)) {
        @Override
        double[] truth() {
            return byQuadrature(
                    -3,
                    3,
                    y -> Math.exp(-y * y / 2 - Math.pow((y * y - 0.3 * y - 0.8) / 0.02, 2) / 2)
                            / Math.sqrt(2 * Math.PI));
        }
    },
    /** The datum lies two deviations beyond the prior's upper bound. */
    BOUND("uniform", 2, 0.01, List.of("y1"), List.of(1.02)) {
        @Override
        double[] truth() {
            return byQuadrature(0.9, 1, y -> Math.exp(-Math.pow((y - 1.02) / 0.01, 2) / 2) / 2);
        }
    },
    SKEWED("gaussian", 1, 0.5, List.of("exp(y1)"), List.of(1.0)) {
        @Override
        double[] truth() {
            return byQuadrature(
                    -9,
                    4,
                    y -> Math.exp(-y * y / 2 - Math.pow((Math.exp(y) - 1) / 0.5, 2) / 2) / Math.sqrt(2 * Math.PI));
        }
    };

    static final Engine ENGINE = new Engine(List.of(
            new FormulaModel(),
            new Elliptic(),
            new GaussianPrior(),
            new UniformPrior(),
            new SpdePrior(),
            new Laplace(),
            new QuasiMonteCarlo(),
            new MarkovChains(),
            new SequentialMonteCarlo(),
            new Surrogate(),
            new ClenshawCurtis(),
            new GaussHermite(),
            new GaussLegendre(),
            new GaussPatterson(),
            new GenzKeister(),
            new RLeja(),
            new WeightedLeja(),
            new Smolyak(),
            new RecentredSmolyak()));

    private final String prior;
    private final int parameters;
    private final double noise;
    private final List<String> quantities;
    private final List<Double> values;

    Known(String prior, int parameters, double noise, List<String> quantities, List<Double> values) {
        this.prior = prior;
        this.parameters = parameters;
        this.noise = noise;
        this.quantities = quantities;
        this.values = values;
    }

    abstract double[] truth();

    private static double[] byQuadrature(double from, double to, DoubleUnaryOperator density) {
        int cells = 100_000;
        double[] sums = new double[3];
        for (int i = 0; i < cells; i++) {
            double y = from + (to - from) * (i + 0.5) / cells;
            double mass = density.applyAsDouble(y) * (to - from) / cells;
            Arrays.setAll(sums, power -> sums[power] + mass * Math.pow(y, power));
        }
        double mean = sums[1] / sums[0];
        return new double[] {Math.log(sums[0]), mean, Math.sqrt(sums[2] / sums[0] - mean * mean)};
    }

    /** The one prediction is 2 y1 + 1. */
    RunResult run(int threads, Map<String, ?> estimator) {
        List<?> rows = IntStream.range(0, values.size())
                .mapToObj(i -> Map.of("quantity", quantities.get(i), "value", values.get(i)))
                .toList();
        return ENGINE.run(
                Study.of(Map.of(
                        "model", Map.of("type", "formula", "parameters", parameters),
                        "prior", Map.of("type", prior),
                        "data", Map.of("noise", noise, "rows", rows),
                        "predict", Map.of("rows", List.of(Map.of("quantity", "2*y1 + 1"))),
                        "estimator", estimator)),
                threads,
                RunMonitor.NONE);
    }

    /** The largest error in the units of the tolerance; a log Z that is not estimated has none. */
    double error(RunResult result) {
        double[] truth = truth();
        Moments parameter = result.parameters().getFirst().posterior();
        Moments prediction = result.predictions().getFirst().posterior();
        return DoubleStream.of(
                        Double.isNaN(result.logZ()) ? 0 : result.logZ() - truth[0],
                        (parameter.mean() - truth[1]) / truth[2],
                        parameter.std() / truth[2] - 1,
                        (prediction.mean() - 2 * truth[1] - 1) / (2 * truth[2]),
                        prediction.std() / (2 * truth[2]) - 1)
                .map(Math::abs)
                .max()
                .orElseThrow();
    }
}
