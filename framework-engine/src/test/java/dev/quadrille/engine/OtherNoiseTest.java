package dev.quadrille.engine;

import static dev.quadrille.engine.Fakes.ENGINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Laplace noise, transforms, and sigmas that are formulas. The model gives 1, 3 and 5 at its nominal point. */
class OtherNoiseTest {
    private static final double[] OUTPUTS = {1, 3, 5};
    private static final double[] DATA = {2, 1, 4};
    private static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

    @TempDir
    Path folder;

    private Study study(String... overrides) throws IOException {
        String text = """
            model.type = "line"
            prior = { type = "uniform", lower = -10, upper = 10 }
            data.rows = [{ x = 0, value = 2 }, { x = 1, value = 1 }, { x = 2, value = 4 }]
            """;
        return ENGINE.read(Files.writeString(folder.resolve("s.toml"), text), List.of(overrides));
    }

    private static void assertDensity(SolveResult result, IntToDoubleFunction z, IntToDoubleFunction logDensity) {
        assertThat(result.chi2())
                .isCloseTo(
                        IntStream.range(0, 3)
                                .mapToDouble(i -> Math.pow(z.applyAsDouble(i), 2))
                                .sum(),
                        within(1e-11));
        assertThat(result.logLikelihood())
                .isCloseTo(IntStream.range(0, 3).mapToDouble(logDensity).sum(), within(1e-11));
    }

    private static void assertNormal(SolveResult result, IntToDoubleFunction sigma) {
        IntToDoubleFunction z = i -> (DATA[i] - OUTPUTS[i]) / sigma.applyAsDouble(i);
        assertDensity(
                result,
                z,
                i -> -Math.pow(z.applyAsDouble(i), 2) / 2 - LOG_ROOT_TWO_PI - Math.log(sigma.applyAsDouble(i)));
    }

    @Test
    void laplaceNoiseHasSigmaAsItsScale() throws IOException {
        IntToDoubleFunction z = i -> (DATA[i] - OUTPUTS[i]) / 0.4;
        assertDensity(
                ENGINE.solve(study("data.noise=0.4", "data.distribution=laplace")),
                z,
                i -> -Math.abs(z.applyAsDouble(i)) - Math.log(0.8));
    }

    @ParameterizedTest
    @CsvSource({"log, 1", "log10, 2.302585092994046"})
    void aTransformGivesTheDensityOfTheMeasuredValue(String transform, double unit) throws IOException {
        IntToDoubleFunction z = i -> Math.log(DATA[i] / OUTPUTS[i]) / unit / 0.4;
        assertDensity(
                ENGINE.solve(study("data.noise=0.4", "data.transform=" + transform)),
                z,
                i -> -Math.pow(z.applyAsDouble(i), 2) / 2 - LOG_ROOT_TWO_PI - Math.log(0.4 * unit * DATA[i]));
    }

    @Test
    void aSigmaReadsTheOutputAndUnknownsOfItsOwn() throws IOException {
        assertNormal(
                ENGINE.solve(study("data.noise=floor0 + share*output", "solve.at={floor0=0.5, share=0.1}")),
                i -> 0.5 + 0.1 * OUTPUTS[i]);
        assertNormal(
                ENGINE.solve(study(
                        "data.rows=[{x=0, value=2, sigma='s1'}, {x=1, value=1, sigma=0.7}, {x=2, value=4, sigma='s2'}]",
                        "prior.s2={lower=1, upper=3}",
                        "prior.s1={lower=0, upper=1}")),
                i -> new double[] {0.5, 0.7, 2}[i]);
    }

    @Test
    void aRowThatIsNotComparedServesASigma() throws IOException {
        assertNormal(
                ENGINE.solve(
                        study(
                                "data.noise=far / 10",
                                "data.rows=[{x=0, value=2}, {x=1, value=1}, {x=2, value=4}, {x=3, name='far', distribution='none'}]")),
                _ -> 0.7);
    }

    @Test
    void simulatedNoiseHasTheStatedLaw() throws IOException {
        String rows = String.join(",", Collections.nCopies(4000, "{x=1}"));
        Simulation simulation = ENGINE.simulate(study(
                "data={noise='0.1*output', distribution='laplace', transform='log', rows=[" + rows + "]}",
                "solve.at={}"));
        double[] z = simulation.solve().data().stream()
                .mapToDouble(fit -> Math.log(fit.observed() / 3) / 0.3)
                .toArray();
        assertThat(Arrays.stream(z).map(Math::abs).average().orElseThrow()).isCloseTo(1, within(0.06));
        assertThat(Arrays.stream(z).map(x -> x * x).average().orElseThrow()).isCloseTo(2, within(0.25));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        data={noise='2*s', rows=[{x=0, value=1}]}                           | [prior.NAME]
        data={noise='output - 1', rows=[{x=0, value=1}]}                    | comes to 0.0 at this point
        data={noise=1, transform='log', rows=[{x=0, value=0}]}              | has no logarithm
        data={noise=1, transform='log', rows=[{x=-1, value=1}]}             | the model's output, which is -1.0
        data={noise=1, distribution='laplce', rows=[{x=0, value=1}]}        | laplace
        data={noise-relative=0.1, transform='log', rows=[{x=0, value=1}]}   | beside a transform
        data={noise-covariance=[[1]], transform='log', rows=[{x=0, value=1}]} | needs normal noise
        """)
    void badNoiseIsRefused(String override, String message) {
        assertThatThrownBy(() -> ENGINE.solve(study(override)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aWholeSigmaMayNotBeNegative() {
        assertThatThrownBy(() ->
                        ENGINE.solve(study("data.rows=[{x=0, value=2, sigma='s'}]", "prior.s={lower=-1, upper=3}")))
                .hasMessageContaining("allows a noise level of zero or less");
    }
}
