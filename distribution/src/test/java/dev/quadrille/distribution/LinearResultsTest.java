package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Formula rows, bands and events where the posterior is a Gaussian field. */
class LinearResultsTest {
    @TempDir
    Path folder;

    private Outcome run(String formula, String... more) throws IOException {
        Path study = Files.writeString(folder.resolve("s.toml"), """
            prior.type = "gaussian"
            [model]
            type = "convection-diffusion"
            mesh = { square = 4 }
            diffusion = 0.1
            steps = 2
            end-time = 0.1
            unknown = "initial-state"
            [data]
            noise = 1
            rows = [{ t = 0, x = 0.25, y = 0.5, name = "left", value = 2 }]
            [predict]
            rows = [{ name = "step", formula = "%s" }, { t = 0, x = 0.75, y = 0.5, name = "right" }]
            events = ["step > 2"]
            """.formatted(formula));
        return Outcome.of(
                Stream.concat(Stream.of("run", study, "--json", "--out", folder.resolve("out")), Stream.of(more))
                        .toArray());
    }

    /** The nodes are independent: left is N(1, 1/2), and right stays N(0, 1). */
    @Test
    void aWeightedSumOfReadingsIsGaussianInClosedForm() throws IOException {
        Outcome outcome = run("2*left - right/2", "--set", "estimator.tolerance=1e-8");
        assertThat(outcome.number("mean")).isCloseTo(2, within(1e-7));
        assertThat(outcome.number("std")).isCloseTo(1.5, within(1e-7));
        assertThat(outcome.number("upper95")).isCloseTo(2 + 1.5 * 1.959963985, within(1e-6));
        assertThat(outcome.number("probability")).isCloseTo(0.5, within(1e-7));
    }

    @ParameterizedTest
    @ValueSource(strings = {"left * right", "left + 1"})
    void lowRankRefusesOtherFormulas(String formula) throws IOException {
        run(formula, "--set", "estimator.type=low-rank").assertFailed(2, "s.toml:13", "weighted sum");
    }

    @Test
    void anUnknownNoiseLevelIsRefused() throws IOException {
        run("left", "--set", "data.noise=s").assertFailed(2, "needs a model with a list of parameters");
    }
}
