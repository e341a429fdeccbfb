package dev.quadrille.distribution.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.Engine;
import dev.quadrille.sampling.MarkovChains;
import dev.quadrille.sampling.SequentialMonteCarlo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every estimator with noise that is not fixed and Gaussian, against the midpoint rule in two variables. */
class LikelihoodsTest {
    private static final Engine ENGINE =
            new Engine(Stream.concat(Plain.PLUGINS.stream(), Stream.of(new MarkovChains(), new SequentialMonteCarlo()))
                    .toList());
    private static final double[] TIMES = {0.5, 1, 1.5, 2, 3, 4};
    private static final double[] VALUES = {1.7, 1.1, 1.0, 0.8, 0.4, 0.31};
    private static final double TOLERANCE = 0.02;
    private static final int CELLS = 600;

    /** The model is b exp(-a t). Both a and the second unknown, which is b or belongs to the noise, are uniform. */
    enum Kind {
        LAPLACE(Map.of("noise", 0.1, "distribution", "laplace"), true),
        LOG(Map.of("noise", 0.15, "transform", "log"), true),
        PROPORTIONAL(Map.of("noise", "0.02 + 0.1*output"), true),
        FITTED_LOG10_LAPLACE(Map.of("noise", "b/20", "distribution", "laplace", "transform", "log10"), false);

        @SuppressWarnings("ImmutableEnumChecker")
        final Map<String, Object> noise;

        final boolean modelHasBoth;

        Kind(Map<String, Object> noise, boolean modelHasBoth) {
            this.noise = noise;
            this.modelHasBoth = modelHasBoth;
        }

        double density(double a, double b, double t, double datum) {
            double output = (modelHasBoth ? b : 2) * Math.exp(-a * t);
            return switch (this) {
                case LAPLACE -> Math.exp(-Math.abs(datum - output) / 0.1) / 0.2;
                case LOG -> normal(Math.log(datum / output), 0.15) / datum;
                case PROPORTIONAL -> normal(datum - output, 0.02 + 0.1 * output);
                case FITTED_LOG10_LAPLACE ->
                    Math.exp(-Math.abs(Math.log10(datum / output)) / (b / 20)) / (b / 10) / (datum * Math.log(10));
            };
        }

        private static double normal(double residual, double sigma) {
            return Math.exp(-residual * residual / sigma / sigma / 2) / sigma / Math.sqrt(2 * Math.PI);
        }
    }

    private static Study study(Kind kind, String estimator) {
        Map<String, Object> data = new HashMap<>(kind.noise);
        data.put(
                "rows",
                IntStream.range(0, TIMES.length)
                        .mapToObj(i -> Map.of("t", TIMES[i], "value", VALUES[i]))
                        .toList());
        return Study.of(Map.of(
                "model",
                kind.modelHasBoth
                        ? Map.of("type", "formula", "parameters", List.of("a", "b"), "quantity", "b*exp(-a*t)")
                        : Map.of("type", "formula", "parameters", List.of("a"), "quantity", "2*exp(-a*t)"),
                "prior",
                Map.of("type", "uniform", "lower", 0, "upper", 1, "b", Map.of("lower", 0.5, "upper", 3)),
                "data",
                data,
                "estimator",
                Map.of("type", estimator, "tolerance", TOLERANCE)));
    }

    /** The prior means of the likelihood times 1, a, a^2, b and b^2. */
    private static double[] integrals(DoubleBinaryOperator likelihood) {
        double[] sums = new double[5];
        for (int cell = 0; cell < CELLS * CELLS; cell++) {
            int row = cell / CELLS;
            double a = (row + 0.5) / CELLS;
            double b = 0.5 + 2.5 * (cell % CELLS + 0.5) / CELLS;
            double weight = likelihood.applyAsDouble(a, b) / CELLS / CELLS;
            double[] factors = {1, a, a * a, b, b * b};
            Arrays.setAll(sums, k -> sums[k] + weight * factors[k]);
        }
        return sums;
    }

    private static void assertPosterior(RunResult result, double[] sums) {
        String run = result.estimator() + ": " + result.message();
        if (!Double.isNaN(result.logEvidence())) {
            assertThat(result.logEvidence()).as(run).isCloseTo(Math.log(sums[0]), within(TOLERANCE));
        }
        for (int j = 0; j < 2; j++) {
            double mean = sums[1 + 2 * j] / sums[0];
            double std = Math.sqrt(sums[2 + 2 * j] / sums[0] - mean * mean);
            Moments found = result.parameters().get(j).posterior();
            assertThat(found.mean()).as(run).isCloseTo(mean, within(TOLERANCE * std));
            assertThat(found.std()).as(run).isCloseTo(std, within(TOLERANCE * std));
        }
    }

    @ParameterizedTest
    @EnumSource
    void samplersConvergeAndNoEstimatorIsWrong(Kind kind) {
        double[] sums = integrals((a, b) -> {
            double product = 1;
            for (int i = 0; i < TIMES.length; i++) {
                product *= kind.density(a, b, TIMES[i], VALUES[i]);
            }
            return product;
        });
        for (String type :
                List.of("auto", "surrogate", "qmc", "smc", "mcmc", "laplace-smolyak", "smolyak", "laplace")) {
            RunResult result = ENGINE.run(study(kind, type), 2, RunMonitor.NONE);
            if (result.converged()) {
                assertPosterior(result, sums);
            } else {
                assertThat(type).as(result.message()).isIn("laplace-smolyak", "smolyak", "laplace");
            }
        }
    }

    /** The logarithm has no value where b is below 2, so the likelihood vanishes there. */
    @ParameterizedTest
    @ValueSource(strings = {"auto", "qmc", "smc", "mcmc"})
    void anOutputWithoutALogarithmHasNoLikelihood(String type) {
        RunResult result = ENGINE.run(
                Study.of(Map.of(
                        "model", Map.of("type", "formula", "parameters", List.of("a", "b")),
                        "prior",
                                Map.of(
                                        "type",
                                        "uniform",
                                        "lower",
                                        0,
                                        "upper",
                                        1,
                                        "b",
                                        Map.of("lower", 0.5, "upper", 3)),
                        "data",
                                Map.of(
                                        "noise",
                                        0.3,
                                        "transform",
                                        "log",
                                        "rows",
                                        List.of(Map.of("quantity", "(b - 2)*(1 + a)", "value", 0.5))),
                        "estimator", Map.of("type", type, "tolerance", TOLERANCE, "max-solves", 5_000_000))),
                2,
                RunMonitor.NONE);
        assertThat(result.converged()).as(result.message()).isTrue();
        assertPosterior(
                result, integrals((a, b) -> b <= 2 ? 0 : Kind.normal(Math.log(0.5 / (b - 2) / (1 + a)), 0.3) / 0.5));
    }
}
