package dev.quadrille.distribution.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.BestFit;
import dev.quadrille.api.study.Quantiles;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Sampling;
import dev.quadrille.numerics.probability.Normal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What results take from the samples, against closed forms and fine quadrature. */
class ResultsTest {
    private static final double Z = 1.959963984540054;

    /** The posterior of a and b is Gaussian, with means 1.1 and 0.7 and the covariance [[3, -1], [-1, 2]] / 5. */
    private static final String LINE = """
        model = { type = "formula", parameters = ["a", "b"], quantity = "a + b*x" }
        prior.type = "gaussian"
        [data]
        noise = 1
        rows = [{ name = "sum", x = 1, value = 2.9 }, { formula = "b", value = 0.3 }]
        [predict]
        rows = [
          { name = "far", x = 3 },
          { name = "gain", formula = "far - sum", sigma = 2 },
          { name = "excess", formula = "max(a, 1.1)" },
        ]
        grid = { x = [0, 3] }
        events = ["far > 4", "sum < 1.8", "a > 100"]
        [results]
        quantiles = [0.16]
        """;

    @TempDir
    Path folder;

    private RunResult run(String study, String... overrides) throws IOException {
        RunResult result =
                Plain.run(Plain.ENGINE.read(Files.writeString(folder.resolve("s.toml"), study), List.of(overrides)));
        assertThat(result.converged()).as(result.message()).isTrue();
        return result;
    }

    private static void assertBand(
            Map<String, Double> found, String lower, String upper, double mean, double variance) {
        double std = Math.sqrt(variance);
        assertThat(found.get(lower)).isCloseTo(mean - Z * std, within(0.08 * std));
        assertThat(found.get(upper)).isCloseTo(mean + Z * std, within(0.08 * std));
    }

    @Test
    void aGaussianPosteriorHasItsBandsProbabilitiesAndFit() throws IOException {
        RunResult result = run(LINE);
        Map<String, Double> a = result.parameters().get(0).quantiles();
        assertBand(a, Quantiles.LOWER, Quantiles.UPPER, 1.1, 0.6);
        assertThat(a.get(Quantiles.MEDIAN)).isCloseTo(1.1, within(0.02));
        assertThat(a.get("q0.16")).isCloseTo(1.1 - 0.994458 * Math.sqrt(0.6), within(0.03));
        Map<String, Double> far = result.predictions().get(0).quantiles();
        assertBand(far, Quantiles.LOWER, Quantiles.UPPER, 3.2, 3);
        assertBand(far, Quantiles.NEW_LOWER, Quantiles.NEW_UPPER, 3.2, 4);
        assertBand(result.predictions().get(1).quantiles(), Quantiles.NEW_LOWER, Quantiles.NEW_UPPER, 1.4, 1.6 + 4);
        assertThat(result.predictions().get(2).posterior().mean())
                .isCloseTo(1.1 + Math.sqrt(0.6 / (2 * Math.PI)), within(1e-3));
        assertThat(result.fields().get(0).components())
                .filteredOn(component -> far.containsKey(component.name()))
                .hasSize(6)
                .allSatisfy(component ->
                        assertThat(component.values()[1]).isCloseTo(far.get(component.name()), within(1e-9)));

        double[] chances = {Math.exp(Normal.logBelow(-0.8 / Math.sqrt(3))), 0.5, 0};
        for (int k = 0; k < chances.length; k++) {
            RunResult.Event event = result.events().get(k);
            assertThat(event.standardError()).isBetween(1e-5, 0.01);
            assertThat(event.probability()).isCloseTo(chances[k], within(3 * event.standardError()));
        }

        Sampling sampling = result.sampling().orElseThrow();
        assertThat(sampling.names()).containsExactly("a", "b", "far", "gain", "excess");
        assertThat(sampling.correlations().get(0)[1]).isCloseTo(-1 / Math.sqrt(6), within(0.02));
        assertThat(sampling.draws().rows())
                .hasSize(1000)
                .allSatisfy(row -> assertThat(row[3]).isCloseTo(2 * row[1], within(1e-9)));
        assertThat(sampling.draws().rows().stream()
                        .mapToDouble(row -> row[0])
                        .average()
                        .orElseThrow())
                .isCloseTo(1.1, within(0.08));

        BestFit best = result.bestFit().orElseThrow();
        assertThat(best.chi2()).isCloseTo(1.1 * 1.1 + 0.4 * 0.4, within(0.02));
        // The data inform 2 - trace(covariance) = 1 parameter.
        assertThat(best.degreesOfFreedom()).isCloseTo(1, within(0.06));
        assertThat(best.pValue()).isCloseTo(2 * Math.exp(Normal.logBelow(-Math.sqrt(1.37))), within(0.02));
    }

    private static double[] readings(int count) {
        RandomGenerator random = new SplittableRandom(count);
        return IntStream.range(0, count)
                .mapToDouble(_ -> random.nextGaussian(0.04, 0.3))
                .toArray();
    }

    private static String constantFit(double[] data) {
        return """
            model = { type = "formula", parameters = ["m"], quantity = "m" }
            prior = { type = "gaussian", s = { type = "log-uniform", lower = 0.1, upper = 2 } }
            predict.rows = [{ name = "level" }]
            data.noise = "s"
            data.rows = [%s]
            """.formatted(
                Arrays.stream(data).mapToObj(x -> "{ value = " + x + " }").collect(Collectors.joining(", ")));
    }

    @ParameterizedTest
    @CsvSource({"0.05, POOR_FIT", "0.3, CONSISTENT", "1, NOISE_TOO_LARGE"})
    void theFitIsJudgedAgainstTheNoise(double noise, BestFit.Verdict verdict) throws IOException {
        BestFit best = run(constantFit(readings(40)), "prior={type='gaussian'}", "data.noise=" + noise)
                .bestFit()
                .orElseThrow();
        assertThat(best.verdict()).isEqualTo(verdict);
        assertThat(best.degreesOfFreedom()).isCloseTo(39, within(0.1));
    }

    /** Given s, the data are N(0, s^2 I + tau^2 1 1'); what is left is one integral over log s. */
    @ParameterizedTest
    @CsvSource({"3, auto, 1", "200, auto, 1", "3, smolyak, 1", "200, smolyak, 0.05"})
    void anUnknownNoiseLevelHasItsEvidenceAndPosterior(int n, String estimator, double tau) throws IOException {
        double[] data = readings(n);
        double sum = Arrays.stream(data).sum();
        double squares = Arrays.stream(data).map(x -> x * x).sum();
        int cells = 20_000;
        double[] levels = IntStream.range(0, cells)
                .mapToDouble(i -> 0.1 * Math.pow(20, (i + 0.5) / cells))
                .toArray();
        ToDoubleFunction<DoubleUnaryOperator> integral = f -> Arrays.stream(levels)
                .map(s -> f.applyAsDouble(s)
                        * Math.exp(-(squares - sum * sum / (s * s / (tau * tau) + n)) / (2 * s * s)
                                - (n - 1) * Math.log(s)
                                - Math.log(s * s + n * tau * tau) / 2
                                - n * Math.log(2 * Math.PI) / 2))
                .average()
                .orElseThrow();
        double evidence = integral.applyAsDouble(_ -> 1);

        RunResult result = run(constantFit(data), "estimator.type=" + estimator, "prior.std=" + tau);
        assertThat(result.logEvidence()).isCloseTo(Math.log(evidence), within(1e-3));
        Moments m = result.parameters().get(0).posterior();
        Moments level = result.parameters().get(1).posterior();
        assertThat(m.mean())
                .isCloseTo(
                        integral.applyAsDouble(s -> sum / (s * s / (tau * tau) + n)) / evidence,
                        within(1e-3 * m.std()));
        assertThat(level.mean()).isCloseTo(integral.applyAsDouble(s -> s) / evidence, within(1e-3 * level.std()));
        if (estimator.equals("auto")) {
            double upper = result.predictions().get(0).quantiles().get(Quantiles.NEW_UPPER);
            double below = integral.applyAsDouble(s -> Math.exp(Normal.logBelow(
                    (upper - sum / (s * s / (tau * tau) + n)) / Math.sqrt(s * s + s * s / (s * s / (tau * tau) + n)))));
            assertThat(below / evidence).isCloseTo(0.975, within(0.004));
            assertThat(result.bestFit().orElseThrow().verdict()).isEqualTo(BestFit.Verdict.NOISE_FITTED);
        }
    }

    @Test
    void aFormulaOfWhichOnlyRoundingIsLeftConverges() throws IOException {
        RunResult result = run(
                LINE,
                "estimator.type=smolyak",
                "estimator.max-solves=5000",
                "predict={ rows = [{ name = 'p', x = 0.3 }, { name = 'q', x = 1.7 }, { formula = 'p + q - 2*sum' }] }");
        assertThat(result.predictions().get(2).posterior().std()).isLessThan(1e-12);
        assertThat(result.sampling()).isEmpty();
    }
}
