package dev.quadrille.distribution.longruns;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "tests.kills", matches = "true")
class KillTest {
    private static final int KILLS = 20;
    private static final int MILLIS = 40;

    /** The default estimator, and one whose batches last for seconds. */
    private static final List<List<String>> ESTIMATORS = List.of(
            List.of("--set", "estimator.tolerance=0.01"),
            List.of("--set", "estimator={type='smolyak', rule='clenshaw-curtis', batch-width=200}"));

    private Lab lab;

    @BeforeEach
    void makeLab(@TempDir Path folder) throws IOException {
        lab = Lab.in(folder);
    }

    private Program start(String result, int millis, int estimator, String... more) throws IOException {
        return Program.local(
                lab,
                result,
                millis,
                Stream.concat(ESTIMATORS.get(estimator).stream(), Stream.of(more))
                        .toArray(String[]::new));
    }

    private String finish(String result, int estimator, String... more) throws IOException, InterruptedException {
        try (Program run = start(result, 0, estimator, more)) {
            return run.result(0);
        }
    }

    @Test
    void aRunKilledAtAnyMomentResumesToTheSameBits() throws Exception {
        RandomGenerator random = new SplittableRandom(1);
        List<Callable<Long>> kills = new ArrayList<>();
        for (int estimator = 0; estimator < ESTIMATORS.size(); estimator++) {
            long start = System.currentTimeMillis();
            try (Program unbroken = start("unbroken-" + estimator, MILLIS, estimator, "--threads=2")) {
                String expected = unbroken.result(0);
                long duration = System.currentTimeMillis() - start;
                for (int i = 0; i < KILLS / ESTIMATORS.size(); i++) {
                    int which = estimator;
                    String result = "killed-" + kills.size();
                    long moment = random.nextLong(duration);
                    int threads = random.nextInt(1, 6);
                    kills.add(() -> killAndResume(result, which, moment, threads, expected));
                }
            }
        }
        List<Long> losses = new ArrayList<>();
        ExecutorService two = Executors.newFixedThreadPool(2);
        try {
            for (Future<Long> loss : two.invokeAll(kills)) {
                losses.add(loss.get());
            }
        } finally {
            two.shutdown();
        }
        Collections.sort(losses);
        System.out.println("Milliseconds of finished solves that each kill lost: " + losses);
        // A busy machine may stall any one commit.
        assertThat(losses.get(KILLS * 3 / 4)).isLessThan(2000);
    }

    /** Gives the time from the first finished solve that was done again to the last that was finished. */
    private long killAndResume(String result, int estimator, long moment, int threads, String expected)
            throws IOException, InterruptedException {
        Program killed = start(result, MILLIS, estimator, "--threads=2");
        try (killed) {
            killed.process().waitFor(moment, TimeUnit.MILLISECONDS);
        }
        try (Program resumed = start(result, 0, estimator, "--resume", "--threads=" + threads)) {
            assertThat(resumed.result(0)).as("killed after %d ms", moment).isEqualTo(expected);
            Set<String> redone =
                    resumed.solves().stream().map(Program.Solve::point).collect(Collectors.toSet());
            List<Program.Solve> before = killed.solves();
            return before.stream()
                    .filter(solve -> redone.contains(solve.point()))
                    .findFirst()
                    .map(first -> before.getLast().millis() - first.millis())
                    .orElse(0L);
        }
    }

    @Test
    void aSignalGivesTheEstimateSoFarAndOnlyTheSameStudyResumes() throws Exception {
        try (Program run = start("result", 5 * MILLIS, 0, "--threads=2")) {
            run.awaitSolves(40);
            try (Program second = start("result", 0, 0, "--resume")) {
                assertThat(second.status()).isEqualTo(2);
                assertThat(second.errors()).contains("in use by another run");
            }
            run.process().destroy();
            assertThat(run.result(3)).contains("not-converged", "stopped on request");
        }
        assertThat(lab.folder().resolve("temporary")).isEmptyDirectory();

        lab.pack("second");
        Files.writeString(lab.folder().resolve("inputs/slope.txt"), "0.6");
        try (Program changed = start("result", 0, 0, "--resume")) {
            assertThat(changed.status()).isEqualTo(2);
            assertThat(changed.errors()).contains("the model's files", "the model's revision");
        }
        lab.pack("first");
        Files.writeString(lab.folder().resolve("inputs/slope.txt"), "0.5");
        String tighter = "--set=estimator.tolerance=1e-3";
        assertThat(finish("result", 0, "--resume", tighter)).isEqualTo(finish("unbroken", 0, tighter));
    }

    /** A limit on the size of files stands for the disk's. */
    @Test
    void aFullDiskStopsTheRunAndHarmsNothing() throws Exception {
        try (Program run = start("result", 5 * MILLIS, 1, "--threads=2")) {
            run.awaitSolves(30);
            Path log = lab.folder().resolve("result/journal.sqlite-wal");
            while (!Files.exists(log) || Files.size(log) < 40_000) {
                run.awaitSolves(run.solves().size() + 1);
            }
            assertThat(new ProcessBuilder(
                                    "prlimit", "--pid=" + run.process().pid(), "--fsize=" + (Files.size(log) + 5000))
                            .start()
                            .waitFor())
                    .isZero();
            assertThat(run.status()).isOne();
            assertThat(run.errors()).contains("could not be kept", "--resume").doesNotContain("\tat ");
        }
        try (Program resumed = start("result", 0, 1, "--resume")) {
            assertThat(resumed.result(0)).isEqualTo(finish("unbroken", 1));
            assertThat(resumed.errors()).contains("solves came from the journal");
        }
    }
}
