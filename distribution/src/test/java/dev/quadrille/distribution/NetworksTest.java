package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworksTest {
    /** The reference is the closed form of the two-state model, with the density of lognormal noise. */
    @Test
    void felixSolvesAPetabProblem() {
        Outcome outcome = Outcome.of("solve", "../examples/receptor/problem.yaml", "--json");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.number("logLikelihood")).isCloseTo(4.54133615, within(1e-5));
    }

    @Test
    void aSteadyStateKeepsItsTimeInEveryFile(@TempDir Path folder) throws IOException {
        Path study = Files.writeString(folder.resolve("study.toml"), """
                model = { type = "mass-action", reactions = ["A <-> B : k, 1"], rates.k = 1, initial.A = 1 }
                prior = { type = "uniform", lower = 0.5, upper = 2 }
                predict = { rows = [{ t = inf, quantity = "B" }], grid = { t = [1, inf], quantity = "A" } }
                """);
        Path out = folder.resolve("out");
        assertThat(Outcome.of("run", study.toString(), "--out", out.toString()).err())
                .isEmpty();
        assertThat(out.resolve("result.json")).content().contains("\"t\": \"inf\"", "[ 1, \"inf\" ]");
        assertThat(out.resolve("predictions.csv")).content().contains("\ninf,B,");
        assertThat(out.resolve("grid.csv")).content().contains("\ninf,A,");
    }
}
