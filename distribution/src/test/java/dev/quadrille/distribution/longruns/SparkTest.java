package dev.quadrille.distribution.longruns;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** On two executors in processes of their own, all on loopback, through the class that is {@code spark-submit}. */
@EnabledIfSystemProperty(named = "tests.spark", matches = "true")
class SparkTest {
    private static final List<String> SETTINGS = List.of(
            "--set=model.fails-above=0.9",
            "--set=estimator={type='qmc', tolerance=0.2, batch-width=64, on-failure='zero-likelihood'}");

    private Lab lab;

    @BeforeEach
    void makeLab(@TempDir Path folder) throws IOException {
        lab = Lab.in(folder);
    }

    private Program submit(String master, int millis, List<String> options) throws IOException {
        List<String> main = new ArrayList<>(List.of(
                "@target/spark/jvm.options",
                "-cp",
                "target/spark:../launcher-spark/target/home/jars/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                master));
        Stream.of(
                        "spark.driver.host=127.0.0.1",
                        "spark.driver.bindAddress=127.0.0.1",
                        "spark.ui.enabled=false",
                        "spark.master.rest.enabled=false",
                        "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1")
                .forEach(setting -> main.addAll(List.of("--conf", setting)));
        main.add("target/spark/launcher-spark.jar");
        return new Program(main, lab, "cluster", millis, options);
    }

    @Test
    void aClusterThatLosesAnExecutorGivesTheLocalResultAndItsJournal() throws Exception {
        String expected;
        int solves;
        try (Program local = Program.local(lab, "local", 0, SETTINGS.toArray(String[]::new))) {
            expected = local.result(0);
            solves = local.solves().size();
        }
        assertThat(expected).contains("failures.prior-mass");
        try (Program run = submit("local-cluster[2,4,1024]", 30, SETTINGS)) {
            run.awaitSolves(solves / 4);
            // The executor that replaces it can have the files only from the driver's copy.
            Path inputs =
                    Files.move(lab.folder().resolve("inputs"), lab.folder().resolve("away"));
            long executor = run.solves().get(solves / 4 - 1).process();
            run.process()
                    .descendants()
                    .filter(process -> process.pid() == executor)
                    .findFirst()
                    .orElseThrow()
                    .destroyForcibly();
            assertThat(run.result(0)).isEqualTo(expected);
            assertThat(run.errors()).contains("Lost executor");
            assertThat(run.solves())
                    .noneMatch(solve -> solve.process() == run.process().pid());
            Files.move(inputs, lab.folder().resolve("inputs"));
        }
        try (Program resumed = Program.local(
                lab,
                "cluster",
                0,
                Stream.concat(SETTINGS.stream(), Stream.of("--resume")).toArray(String[]::new))) {
            assertThat(resumed.result(0)).isEqualTo(expected);
            assertThat(resumed.solves().size())
                    .as("only failures are tried again")
                    .isLessThan(solves / 4);
        }
    }

    @Test
    void aFailedSolveEndsTheRunWithItsPoint() throws Exception {
        try (Program run = submit("local[2]", 0, List.of("--set=model.fails-above=0.5"))) {
            assertThat(run.status()).isOne();
            assertThat(run.errors())
                    .contains("error: the model failed at y1 = ", "no solution")
                    .doesNotContain("\tat ");
        }
    }
}
