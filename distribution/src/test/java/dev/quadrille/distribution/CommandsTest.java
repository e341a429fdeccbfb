package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    private static final Path PARABOLIC = Path.of("../examples/parabolic.toml");

    @TempDir
    Path folder;

    private Path study;
    private Path result;

    @BeforeEach
    void writeStudy() throws IOException {
        result = folder.resolve("result");
        study = Files.writeString(folder.resolve("study.toml"), """
            model = { type = "formula", parameters = 1, quantity = "y1" }
            prior.type = "gaussian"
            data = { noise = 1, rows = [{ value = 1 }] }
            estimator.tolerance = 1e-8
            """);
    }

    @Test
    void aRunGivesTheConjugatePosterior() {
        Outcome run = Outcome.of("run", study, "--json", "--out", result);
        assertThat(run.status()).isZero();
        assertThat(run.number("mean")).isCloseTo(0.5, within(1e-8));
        assertThat(run.number("std")).isCloseTo(Math.sqrt(0.5), within(1e-8));
        assertThat(run.number("logEvidence")).isCloseTo(-0.25 - Math.log(4 * Math.PI) / 2, within(1e-8));
        assertThat(result.resolve("result.json")).hasContent(run.out());
        Outcome.of("run", study, "--out", result).assertFailed(2, "already holds a result");
        assertThat(Outcome.of("run", study, "--out", result, "--overwrite").out())
                .startsWith("Converged")
                .contains("0.500000", "0.707107", result.toString());
    }

    @Test
    void aSpentBudgetExitsWith3AndStillWrites() {
        Outcome run = Outcome.of("run", study, "--set", "estimator.max-solves=5", "--out", result);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).startsWith("NOT CONVERGED");
        assertThat(result.resolve("result.json")).content().contains("not-converged", "max-solves");
    }

    @Test
    void failuresAreOneMessageAndLeaveNoFolder() {
        Outcome.of("run", study, "--out", result, "--set", "model.quantity=sqrt(y1 + 1)")
                .assertFailed(1, "y1 = -", "NaN");
        Outcome.of("run", study, "--out", result, "--set", "prior.sdt=1").assertFailed(2, "prior.sdt", "std");
        Outcome.of("run", study, "--threads", 0).assertFailed(2, "--threads");
        Outcome.of("solve", folder.resolve("none.toml")).assertFailed(2, "none.toml", "no such file");
        Outcome.of("describe", "parabollic").assertFailed(2, "did you mean parabolic?");
        Outcome.of("run").assertFailed(2, "STUDY", "--help");
        assertThat(result).doesNotExist();
    }

    @Test
    void simulatedDataAreReadAsTheyAreAndKept() throws IOException {
        Files.writeString(study, """
            model = { type = "formula", parameters = 2, quantity = "y1 + y2 * x" }
            prior.type = "gaussian"
            [data]
            noise = 2
            noise-relative = 0.1
            rows = [{ x = 1 }, { x = -2.5, sigma = 3 }, { quantity = "-max(y1, 9)" }]
            """);
        Outcome simulated = Outcome.of("simulate", study, "--json", "--out", result);
        assertThat(simulated.status()).as("%s", simulated).isZero();
        String data = Files.readString(result.resolve("data.csv"));
        String truth = Files.readAllLines(result.resolve("truth.csv")).stream()
                .skip(1)
                .map(line -> line.replace(",", "="))
                .collect(Collectors.joining(",", "solve.at={", "}"));
        Outcome.of("simulate", study, "--out", result).assertFailed(2, "already holds a result");
        Outcome.of("solve", study).assertFailed(2, "value is missing");
        Outcome solved = Outcome.of(
                "solve",
                study,
                "--json",
                "--set",
                truth,
                "--set",
                "data.file=result/data.csv",
                "--out",
                result,
                "--overwrite");
        assertThat(solved.number("chi2")).isEqualTo(simulated.number("chi2")).isPositive();
        assertThat(result.resolve("data.csv")).hasContent(data);
        assertThat(Outcome.of("simulate", study, "--set", truth, "--out", result, "--overwrite")
                        .out())
                .contains("[solve] at", "data.csv");
        assertThat(result.resolve("data.csv")).hasContent(data);
        Outcome.of("simulate", study, "--set", "estimator.seed=2", "--out", result, "--overwrite");
        assertThat(result.resolve("data.csv")).content().isNotEqualTo(data);
    }

    @Test
    void describeShowsDeclarations() {
        assertThat(Outcome.of("describe", "parabolic").out()).contains("[model.coefficient]", "terms", "Probe columns");
        assertThat(Outcome.of("describe", "smolyak").out()).contains("tolerance", "default 0.001", "rule");
        assertThat(Outcome.of("describe", "data", "--json").out()).contains("\"key\": \"sigma\"");
    }

    @Test
    void theThreadCountChangesNoBit() {
        List<String> results = Stream.of(1, 2, 5)
                .map(threads -> Outcome.of(
                                "run",
                                PARABOLIC,
                                "--json",
                                "--out",
                                result,
                                "--overwrite",
                                "--threads",
                                threads,
                                "--set",
                                "model.cells=128",
                                "--set",
                                "estimator.tolerance=1e-3")
                        .out()
                        .replaceAll("\"seconds\".*", ""))
                .toList();
        assertThat(results).containsOnly(results.getFirst()).first().asString().contains("\"converged\"");
    }

    @Test
    void aPlainJvmGetsTheVectorApiWithoutAWarning() throws IOException, InterruptedException {
        Path classes = folder.resolve("classes.log");
        Path errors = folder.resolve("errors.log");
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xlog:class+init:file=\"" + classes + '"',
                        "--sun-misc-unsafe-memory-access=allow",
                        "-Dquadrille.bundles=" + Outcome.BUNDLES,
                        "-jar",
                        "../launcher/target/launcher.jar",
                        "run",
                        PARABOLIC.toString(),
                        "--set",
                        "estimator.tolerance=1e-3",
                        "--out",
                        result.toString())
                .redirectError(errors.toFile())
                .start();
        assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .startsWith("Converged");
        assertThat(java.waitFor()).isZero();
        assertThat(errors).content().doesNotContainIgnoringCase("warn");
        assertThat(Files.readString(classes).contains("jdk/incubator/vector/DoubleVector"))
                .isTrue();
    }
}
