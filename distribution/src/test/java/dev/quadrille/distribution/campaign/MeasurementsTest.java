package dev.quadrille.distribution.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Fitted;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.study.Measurements;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.convection.ConvectionDiffusionModel;
import dev.quadrille.engine.Engine;
import dev.quadrille.lowrank.LowRank;
import dev.quadrille.priors.GaussianPrior;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data with missing values, and the bands of the fit, against closed forms. */
class MeasurementsTest {
    private static final double Z = 1.959963984540054;
    private static final String LINE = """
        model = { type = "formula", parameters = ["a", "b"], quantity = "a + b*x" }
        prior.type = "gaussian"
        solve.at = [1, 2]
        data.file = "data.csv"
        """;
    private static final String GAPPED = "x,value,name\n0,1.5,\n1,NA,middle\n2,4,\n";

    @TempDir
    Path folder;

    private Study study(String data, String... overrides) throws IOException {
        Files.writeString(folder.resolve("data.csv"), data);
        return Plain.ENGINE.read(Files.writeString(folder.resolve("s.toml"), LINE), List.of(overrides));
    }

    @Test
    void aMissingValueIsLeftOutAndCountedButSimulated() throws IOException {
        SolveResult result = Plain.ENGINE.solve(study(GAPPED, "data.noise=0.5"));
        assertThat(result.chi2()).isEqualTo(1 + 4);
        assertThat(result.predictions()).isEmpty();
        assertThat(result.facts())
                .containsExactly(new Fact(
                        "data.missing", 1, "1 of the 3 data has a missing value and is left out (data.csv, line 3)."));
        assertThat(Plain.ENGINE.simulate(study(GAPPED, "data.noise=0.5")).rows())
                .hasSize(3);
    }

    @Test
    void theNoiseOfAMissingValueIsLeftOutWithIt() throws IOException {
        // The residuals are (0, 1), and the inverse of [[1, 1], [1, 2]] ends in 1.
        Study study =
                study(GAPPED, "data.noise-mean=[0.5, 9, 0]", "data.noise-covariance=[[1, 0, 1], [0, 7, 2], [1, 2, 2]]");
        assertThat(Plain.ENGINE.solve(study).chi2()).isCloseTo(1, within(1e-14));
        assertThatThrownBy(() -> Plain.ENGINE.solve(study(GAPPED, "data.noise=1", "data.noise-mean=[0.5, 0]")))
                .hasMessageContaining("even where its value is missing, 3 in all");
    }

    @Test
    void aRowWithoutAValueStillServesItsFormulas() throws IOException {
        SolveResult read = Plain.ENGINE.solve(study(GAPPED, "data.noise=1", "predict.rows=[{ formula = '2*middle' }]"));
        assertThat(read.predictions()).extracting(SolveResult.Prediction::value).containsExactly(6.0, 3.0);
        assertThat(Plain.ENGINE.solve(study(GAPPED, "data.noise=middle/6")).chi2())
                .isCloseTo(5, within(1e-14));
    }

    @Test
    void anIndexMayStandBesideAFormula() throws IOException {
        String data = "Index;Name;X;Formula;Value;who\n1;end;2;NA;4;Ada\n2;NA;NA;end / 2;2,5;Ada\n";
        assertThat(Plain.ENGINE.solve(study(data, "data.noise=1")).chi2()).isEqualTo(1);
    }

    @Test
    void dataWithoutAnyValueAreRefused() {
        assertThatThrownBy(() -> Plain.ENGINE.solve(study("x,value\n0,\n1,NaN\n", "data.noise=1")))
                .hasMessageContaining("data.csv:2: value is missing");
    }

    /** With data at x = 0 and 1, the posterior has the mean (1.4, 0.8) and the covariance [[2, -1], [-1, 3]] / 5. */
    @ParameterizedTest
    @ValueSource(strings = {"surrogate", "laplace", "qmc"})
    void theFitHasItsCredibleBand(String estimator) throws IOException {
        Measurements found = Plain.run(study(
                        "x,value\n0,2\n1,3\n",
                        "data.noise=1",
                        "estimator.tolerance=0.01",
                        "estimator.type=" + estimator))
                .measurements();
        List<Fitted.Band> bands = found.fitted().orElseThrow().at(new int[] {1, 0});
        // From 512 draws, the end of a band has a standard error of 0.12 deviations.
        assertBand(bands.get(0), 2.2, 0.6, 0.45);
        assertBand(bands.get(1), 1.4, 0.4, 0.45);
        assertThat(List.of(found.data().get(1).below(), found.data().get(1).above()))
                .containsExactly(2.0, 4.0);
    }

    /** A node's prior is N(0, 1), so a reading of 5 with the noise 2 leaves N(1, 4/5). */
    @Test
    void soHasThatOfALinearModel() {
        Engine engine = new Engine(List.of(new ConvectionDiffusionModel(), new GaussianPrior(), new LowRank()));
        RunResult result = engine.run(
                Study.of(Map.of(
                        "model",
                                Map.of(
                                        "type",
                                        "convection-diffusion",
                                        "mesh",
                                        Map.of("square", 4),
                                        "diffusion",
                                        0.1,
                                        "steps",
                                        2,
                                        "end-time",
                                        0.1,
                                        "unknown",
                                        "initial-state"),
                        "prior", Map.of("type", "gaussian"),
                        "data", Map.of("noise", 2, "rows", List.of(Map.of("t", 0, "x", 0.25, "y", 0.5, "value", 5))))),
                1,
                RunMonitor.NONE);
        assertBand(
                result.measurements().fitted().orElseThrow().at(new int[] {0}).getFirst(), 1, 0.8, 1e-6);
    }

    private static void assertBand(Fitted.Band band, double mean, double variance, double error) {
        double std = Math.sqrt(variance);
        assertThat(new double[] {band.lower(), band.median(), band.upper()})
                .containsExactly(new double[] {mean - Z * std, mean, mean + Z * std}, within(error * std));
    }
}
