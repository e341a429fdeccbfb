package dev.quadrille.distribution.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.Engine;
import dev.quadrille.laplace.Laplace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default estimator and its surrogate, on closed forms. */
class AutoTest {
    @TempDir
    Path folder;

    private static Study study(
            int parameters,
            String prior,
            String datum,
            double value,
            double noise,
            String prediction,
            Map<String, ?> estimator) {
        return Study.of(Map.of(
                "model", Map.of("type", "formula", "parameters", parameters),
                "prior", Map.of("type", prior),
                "data", Map.of("noise", noise, "rows", List.of(Map.of("quantity", datum, "value", value))),
                "predict", Map.of("rows", List.of(Map.of("quantity", prediction))),
                "estimator", estimator));
    }

    private static void assertFirstParameter(RunResult result, double logZ, double mean, double std) {
        double tolerance = result.goal().tolerance();
        assertThat(result.converged()).as(result.message()).isTrue();
        assertThat(result.logZ()).isCloseTo(logZ, within(tolerance));
        assertThat(result.parameters().getFirst().posterior().mean()).isCloseTo(mean, within(tolerance * std));
        assertThat(result.parameters().getFirst().posterior().std()).isCloseTo(std, within(tolerance * std));
    }

    private static void assertFirstParameter(RunResult result, Line truth) {
        assertFirstParameter(
                result,
                truth.logZ(),
                truth.moments(x -> x).mean(),
                truth.moments(x -> x).std());
    }

    @Test
    void aNeedleToManyDigitsFromFewSolves() {
        RunResult result = Plain.run(study(3, "uniform", "y1", 0.3, 1e-6, "y2", Map.of("tolerance", 1e-7)));
        assertFirstParameter(result, Math.log(1e-6 * Math.sqrt(Math.PI / 2)), 0.3, 1e-6);
        assertThat(result.forwardSolves()).isLessThan(400);
        assertThat(result.message()).contains("surrogate");
    }

    @Test
    void quadratureCopesWithATailThatFollowsThePrior() {
        RunResult result = Plain.run(
                study(2, "gaussian", "exp(y1)", 1, 0.5, "y2", Map.of("type", "laplace-smolyak", "tolerance", 2e-4)));
        assertFirstParameter(result, new Line(false, x -> (Math.exp(x) - 1) / 0.5));
    }

    @Test
    void aSmallDistantModeCarriesTheVariance() {
        // The modes are at 0.5 and -5: the second has 4e-6 of the mass and all but 1e-4 of the variance.
        RunResult result = Plain.run(study(2, "gaussian", "(y1 + 2.25)^2", 2.75 * 2.75, 5e-4, "y2", Map.of()));
        assertFirstParameter(result, new Line(false, x -> (Math.pow(x + 2.25, 2) - 2.75 * 2.75) / 5e-4));
    }

    @Test
    void manyModesAreAllFoundOrTheRunSaysSo() {
        RunResult some = Plain.run(study(1, "uniform", "sin(20*y1)", 0.3, 1e-3, "y1", Map.of()));
        assertFirstParameter(some, new Line(true, x -> (Math.sin(20 * x) - 0.3) / 1e-3));
        RunResult many = Plain.run(
                study(2, "uniform", "sin(100*y1)", 0.3, 1e-3, "y1", Map.of("tolerance", 0.05, "max-solves", 5000)));
        assertThat(many.converged()).isFalse();
    }

    /** With d = sum of c_j y_j, the posterior mean of y_j is c_j d / (noise^2 + |c|^2). */
    @Test
    void parametersThatTheDataHardlyTouchGetTheirSmallShifts() {
        double[] c =
                IntStream.rangeClosed(1, 30).mapToDouble(j -> Math.pow(j, -3)).toArray();
        String datum = IntStream.rangeClosed(1, c.length)
                .mapToObj(j -> "y" + j + "/" + j + "^3")
                .collect(Collectors.joining(" + "));
        RunResult result = Plain.run(
                study(c.length, "gaussian", datum, 1.5, 0.5, "y1", Map.of("type", "surrogate", "integrator", "qmc")));
        double variance = 0.25 + Arrays.stream(c).map(x -> x * x).sum();
        assertThat(result.converged()).isTrue();
        for (int j = 0; j < c.length; j++) {
            double shift = c[j] * 1.5 / variance;
            assertThat(result.parameters().get(j).posterior().mean())
                    .isCloseTo(shift, within(j < 15 ? 1e-3 : shift / 10));
        }
    }

    /** Its surrogate, a polynomial for exp(y1), meets the datum again six deviations out. */
    @Test
    void aModeThatOnlyTheSurrogateHasDoesNotCount() {
        RandomStudy study = new RandomStudy(120);
        RunResult result = Plain.run(study.study);
        assertThat(result.converged()).isTrue();
        assertThat(study.error(result)).isLessThan(study.tolerance);
    }

    @Test
    void aJumpSendsItToTheModelItself() {
        RunResult result = Plain.run(study(2, "uniform", "y1 + if(y1 > 0.1, 1, 0)", 1.5, 1e-3, "y2", Map.of()));
        assertFirstParameter(result, Math.log(1e-3 * Math.sqrt(Math.PI / 2)), 0.5, 1e-3);
        assertThat(result.message()).contains("the model itself");
    }

    @Test
    void theThreadsChangeNoBit() {
        Study study = study(6, "gaussian", "y1 + y2^2/2 + y3*y4/10", 0.7, 0.01, "y5*y2", Map.of("tolerance", 0.01));
        RunResult one = Plain.ENGINE.run(study, 1, RunMonitor.NONE);
        RunResult three = Plain.ENGINE.run(study, 3, RunMonitor.NONE);
        assertThat(List.of(three.logZ(), three.errorEstimate(), three.forwardSolves()))
                .isEqualTo(List.of(one.logZ(), one.errorEstimate(), one.forwardSolves()));
        assertThat(three.parameters().get(1).posterior())
                .isEqualTo(one.parameters().get(1).posterior());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 30, 100, 290})
    void theBudgetIsAHardLimit(int budget) {
        for (String type : List.of("auto", "laplace-smolyak", "qmc")) {
            RunResult result = Plain.run(study(
                    4,
                    "gaussian",
                    "exp(y1 + y2/2 + y3/4)",
                    2,
                    0.1,
                    "y4",
                    Map.of("type", type, "max-solves", budget, "tolerance", 1e-5)));
            assertThat(result.converged()).isFalse();
            assertThat(result.forwardSolves()).isLessThanOrEqualTo(budget);
        }
    }

    @Test
    void itDoesWithoutAMissingEstimator() {
        Engine engine = new Engine(Plain.PLUGINS.stream()
                .filter(plugin -> !(plugin instanceof Laplace))
                .toList());
        RunResult result = engine.run(study(1, "gaussian", "y1", 1, 1, "y1", Map.of()), 1, RunMonitor.NONE);
        assertFirstParameter(result, -0.25 - Math.log(2) / 2, 0.5, Math.sqrt(0.5));
    }

    private Path save(Study study) throws IOException {
        try (ResultFolder out = Plain.ENGINE.claimFolder(folder.resolve("first"), false)) {
            out.write(Plain.run(study));
        }
        return folder.resolve("first/surrogate.bin");
    }

    @Test
    void sobolIndicesOfIshigamisFunction() throws IOException {
        save(study(3, "uniform", "y1", 0, 10, "sin(pi*y1) + 7*sin(pi*y2)^2 + 0.1*(pi*y3)^4*sin(pi*y1)", Map.of()));
        double first = Math.pow(1 + Math.pow(Math.PI, 4) / 50, 2) / 2;
        double second = 49.0 / 8;
        double mixed = 0.01 * Math.pow(Math.PI, 8) * (1.0 / 18 - 1.0 / 50);
        double variance = first + second + mixed;
        double[] found = Files.readAllLines(folder.resolve("first/sobol.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .flatMapToDouble(cells ->
                        Arrays.stream(cells, cells.length - 2, cells.length).mapToDouble(Double::parseDouble))
                .toArray();
        assertThat(found)
                .containsExactly(
                        new double[] {
                            first / variance,
                            (first + mixed) / variance,
                            second / variance,
                            second / variance,
                            0,
                            mixed / variance
                        },
                        within(1e-3));
    }

    @Test
    void samplesOfManyDataAreCheckedButNotSaved() throws IOException {
        int rows = 90_000;
        Study study = Study.of(Map.of(
                "model", Map.of("type", "formula", "parameters", 1, "quantity", "y1 + y1^3"),
                "prior", Map.of("type", "gaussian"),
                "data", Map.of("noise", 30, "rows", Collections.nCopies(rows, Map.of("value", 0.6))),
                "predict", Map.of("rows", List.of(Map.of("quantity", "y1")))));
        RunResult result = Plain.run(study);
        assertFirstParameter(result, new Line(false, x -> (x + x * x * x - 0.6) * Math.sqrt(rows) / 30));
        assertThat(result.predictions().getFirst().posterior().mean())
                .isCloseTo(result.parameters().getFirst().posterior().mean(), within(1e-4));
        try (ResultFolder out = Plain.ENGINE.claimFolder(folder.resolve("many"), false)) {
            out.write(result);
        }
        assertThat(Files.size(folder.resolve("many/surrogate.bin")))
                .isLessThan(result.forwardSolves() * rows * Double.BYTES / 2);
    }

    /** A grid far larger than the surrogate, whose values a y1 + y2^2 have moments in closed form. */
    @Test
    void byProductsThatOutnumberTheTerms() {
        RunResult result = Plain.run(Study.of(Map.of(
                "model", Map.of("type", "formula", "parameters", 2, "quantity", "a*y1 + y2^2"),
                "prior", Map.of("type", "gaussian"),
                "data", Map.of("noise", 1, "rows", List.of(Map.of("quantity", "y1", "value", 1))),
                "predict", Map.of("grid", Map.of("a", Map.of("from", 0, "to", 4, "count", 2001))))));
        Map<String, double[]> grid = new HashMap<>();
        result.fields().getFirst().components().forEach(one -> grid.put(one.name(), one.values()));
        for (int i = 0; i <= 2000; i += 250) {
            double a = i / 500.0;
            double std = Math.sqrt(a * a / 2 + 2);
            assertThat(grid.get("mean")[i]).isCloseTo(a / 2 + 1, within(0.05 * std));
            assertThat(grid.get("std")[i]).isCloseTo(std, within(0.05 * std));
        }
    }

    @Test
    void aSavedSurrogateAnswersNewData() throws IOException {
        String model = "exp(y1/2) + 0*y2";
        Map<String, ?> reuse = Map.of(
                "reuse",
                save(study(2, "gaussian", model, 1.2, 0.1, "cos(y1 + y2)", Map.of("tolerance", 1e-4)))
                        .toString());
        RunResult result = Plain.run(study(2, "gaussian", model, 1.22, 0.09, "cos(y1 + y2)", reuse));
        assertFirstParameter(result, new Line(false, x -> (Math.exp(x / 2) - 1.22) / 0.09));
        assertThat(result.forwardSolves())
                .as("one to test the file, and one at the best fit")
                .isEqualTo(2);
        assertFirstParameter(
                Plain.run(study(2, "gaussian", model, 0.3, 0.001, "cos(y1 + y2)", reuse)),
                new Line(false, x -> (Math.exp(x / 2) - 0.3) / 0.001));

        assertThatThrownBy(() -> Plain.run(study(2, "gaussian", "exp(y1/3)", 1.2, 0.1, "cos(y1 + y2)", reuse)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("reuse", "changed");
        assertThatThrownBy(() -> Plain.run(study(2, "uniform", model, 1.2, 0.1, "cos(y1 + y2)", reuse)))
                .hasMessageContaining("prior");
        Path file = folder.resolve("first/surrogate.bin");
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
        assertThatThrownBy(() -> Plain.run(study(2, "gaussian", model, 1.2, 0.1, "cos(y1 + y2)", reuse)))
                .hasMessageContaining("damaged");
    }

    @Test
    void aSurrogateInFormat1StillOpens() {
        RunResult result = Plain.run(Plain.ENGINE.read(
                Path.of("src/test/resources/stored/study.toml"), List.of("estimator.reuse=surrogate-1.bin")));
        assertFirstParameter(result, new Line(false, x -> (Math.exp(x / 2) - 1.2) / 0.1));
        assertThat(result.forwardSolves()).isLessThan(5);
    }
}
