package dev.quadrille.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.journal.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class JournalTest {
    private static final int ROUNDS = 4;
    private static final int WIDTH = 5;

    /** Each round solves a batch on two levels, and linearises once for one gradient. */
    private static final int PER_ROUND = 2 * WIDTH + 2;

    @TempDir
    Path folder;

    private final AtomicInteger calls = new AtomicInteger();
    private final CountDownLatch stuck = new CountDownLatch(1);
    private IntPredicate sticksAt = _ -> false;
    private IntPredicate failsAt = _ -> false;

    /** Its outputs show the level and the accuracy that they were solved at. */
    private final class Slow implements AdjointSimulator, MultilevelSimulator {
        private final int level;
        private final double error;

        Slow(int level, double error) {
            this.level = level;
            this.error = error;
        }

        @Override
        public List<Parameter> parameters() {
            return Parameter.numbered(1);
        }

        @Override
        public double[] solve(double[] point) {
            int call = calls.incrementAndGet();
            Threads.pause(2_000_000);
            if (sticksAt.test(call)) {
                stuck.countDown();
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException _) {
                    throw new SolveException("the program was killed");
                }
            }
            return new double[] {failsAt.test(call) ? Double.NaN : Math.sin(point[0]) + level + error};
        }

        @Override
        public Accuracy accuracy(int output) {
            return new Accuracy(0, error);
        }

        @Override
        public Linearisation linearise(double[] point) {
            double[] outputs = solve(point);
            return new Linearisation() {
                @Override
                public double[] outputs() {
                    return outputs;
                }

                @Override
                public double[] adjoint(double[] weights) {
                    return new double[] {weights[0] * solve(point)[0]};
                }
            };
        }

        @Override
        public List<MeshLevel> levels() {
            return List.of(new MeshLevel(0, "coarse", 1), new MeshLevel(1, "fine", 2));
        }

        @Override
        public Simulator atLevel(int number) {
            return new Slow(number, error);
        }
    }

    /** Each round's points follow from the last one's outputs, and the sum of them all stands for log Z. */
    private static Estimate adaptive(RunContext run) {
        Evaluator evaluator = run.evaluator();
        double sum = 0;
        int round = 0;
        for (; round < ROUNDS && evaluator.remaining() >= PER_ROUND; round++) {
            double start = sum;
            Points points = new Fakes.Batch(WIDTH, (i, point) -> point[0] = start + i);
            for (int level = 0; level < 2; level++) {
                for (Solution solution : evaluator.solveAtLevel(level, points)) {
                    sum += solution.failed() ? 0 : solution.outputs()[0];
                }
            }
            sum += evaluator.linearise(new double[] {sum}).adjoint(new double[] {3})[0];
        }
        return Estimate.builder(round == ROUNDS ? Estimate.Stop.TOLERANCE_MET : Estimate.Stop.BUDGET_SPENT, "", 0)
                .logZ(sum)
                .build();
    }

    private final Engine engine = new Engine(List.of(
            new Fakes.Model(
                    "slow",
                    setup -> new Slow(0, Math.min(1e-3, setup.tolerance().orElseThrow()))),
            new Fakes.Uniform(),
            new Fakes.Estimator("adaptive", 1, JournalTest::adaptive)));

    private static Study study(Map<String, ?> estimator) {
        return study(estimator, 0, 1);
    }

    private static Study study(Map<String, ?> estimator, double datum, double upper) {
        return Study.of(Map.of(
                "model", Map.of("type", "slow"),
                "prior", Map.of("type", "uniform", "upper", upper),
                "data", Map.of("noise", 1, "rows", List.of(Map.of("x", 7, "value", datum))),
                "estimator", estimator));
    }

    private RunResult unbroken(Map<String, ?> estimator) {
        return engine.run(study(estimator), 1, RunMonitor.NONE);
    }

    private RunResult resume(Study study, int threads, BooleanSupplier stop) throws IOException {
        calls.set(0);
        try (ResultFolder claim = engine.resumeFolder(folder)) {
            RunResult result =
                    engine.run(study, RunOptions.of(threads).journalledIn(claim).watchedBy(new RunMonitor() {
                        @Override
                        public boolean stopRequested() {
                            return stop.getAsBoolean();
                        }
                    }));
            claim.write(result);
            return result;
        }
    }

    private RunResult resume(Map<String, ?> estimator) throws IOException {
        sticksAt = _ -> false;
        return resume(study(estimator), 3, () -> false);
    }

    /** Stops a run while the second solve of its fourth round hangs. */
    private RunResult stopInFourthRound(Map<String, ?> estimator) throws IOException {
        sticksAt = call -> call == 3 * PER_ROUND + 2;
        return resume(study(estimator), 1, () -> stuck.getCount() == 0);
    }

    @Test
    void aRunStoppedInsideASolveGivesTheEstimateSoFarAndResumesToTheSameBits() throws IOException {
        Map<String, ?> forgiving = Map.of("on-failure", "zero-likelihood", "retries", 1);
        RunResult whole = unbroken(forgiving);
        RunResult three = unbroken(Map.of("max-solves", 3 * PER_ROUND));

        RunResult stopped = stopInFourthRound(forgiving);
        assertThat(stopped.stop()).isEqualTo(Estimate.Stop.STOPPED);
        assertThat(stopped.message()).contains("on request", "--resume");
        assertThat(stopped.logZ()).isEqualTo(three.logZ());
        assertThat(stopped.facts()).as("an interrupted solve is no failure").isEmpty();
        assertThat(calls).hasValue(3 * PER_ROUND + 2);
        assertThat(Thread.interrupted()).isFalse();

        RunResult resumed = resume(forgiving);
        assertThat(calls).hasValue(PER_ROUND - 1);
        assertThat(resumed.converged()).isTrue();
        assertThat(resumed.logZ()).isEqualTo(whole.logZ());
        assertThat(resumed.forwardSolves()).isEqualTo(whole.forwardSolves());
    }

    @Test
    void aConvergedResultOutlastsAResumedRunThatEndsWithLess() throws IOException {
        resume(Map.of());
        String converged = Files.readString(folder.resolve("result.json"));

        assertThat(resume(study(Map.of("tolerance", 1e-6)), 1, () -> true).converged())
                .isFalse();
        resume(Map.of("max-solves", PER_ROUND));
        assertThat(folder.resolve("result.json")).content().contains("not-converged");
        assertThat(folder.resolve("earlier-converged/result.json")).hasContent(converged);
        assertThat(folder.resolve("earlier-converged/parameters.csv")).exists();
        assertThat(folder.resolve("earlier-converged-2")).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRefusedClaimLeavesTheLockThatOtherProcessesSee() throws IOException {
        try (ResultFolder claim = engine.resumeFolder(folder)) {
            assertThatThrownBy(() -> engine.resumeFolder(claim.path().resolve(".")))
                    .hasMessageContaining("in use");
            Object inode = Files.getAttribute(folder.resolve(".quadrille"), "unix:ino");
            assertThat(Files.readAllLines(Path.of("/proc/locks"))).anyMatch(lock -> lock.contains(":" + inode + " "));
        }
        engine.resumeFolder(folder).close();
    }

    @Test
    void solvesAreReusedOnlyAtTheirAccuracyAndInTheirStudy() throws IOException {
        double tight = unbroken(Map.of("tolerance", 1e-6)).logZ();
        stopInFourthRound(Map.of("tolerance", 0.1));
        resume(Map.of("tolerance", 0.01));
        assertThat(calls).hasValue(PER_ROUND - 1);
        assertThat(resume(Map.of("tolerance", 1e-6)).logZ()).isEqualTo(tight);
        assertThat(calls).hasValue(ROUNDS * PER_ROUND);

        String before = Files.readString(folder.resolve("result.json"));
        assertThatThrownBy(() -> resume(study(Map.of(), 1, 2), 1, () -> false))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("a change in the data and in the prior");
        assertThatThrownBy(() -> engine.claimFolder(folder, false)).hasMessageContaining("--resume");
        assertThat(folder.resolve("result.json")).hasContent(before);

        try (ResultFolder claim = engine.claimFolder(folder, true)) {
            RunOptions options = RunOptions.of(1).journalledIn(claim);
            assertThatThrownBy(() -> engine.run(study(Map.of("rule", "none")), options))
                    .isInstanceOf(InputException.class);
            assertThat(folder.resolve("journal.sqlite")).exists();
            calls.set(0);
            engine.run(study(Map.of()), options);
            assertThat(calls).hasValue(ROUNDS * PER_ROUND);
        }
    }

    @Test
    void aFailureIsRememberedForTheEstimateSoFarButTriedAgainOnResuming() throws IOException {
        Map<String, ?> forgiving = Map.of("on-failure", "zero-likelihood");
        double whole = unbroken(forgiving).logZ();
        failsAt = call -> call == 2;
        RunResult stopped = stopInFourthRound(forgiving);
        assertThat(calls).hasValue(3 * PER_ROUND + 2);
        assertThat(stopped.facts().getFirst().value()).isOne();
        failsAt = _ -> false;
        assertThat(resume(forgiving).logZ()).isEqualTo(whole);
    }

    @Test
    void maxTimeEndsEvenTheFirstSolve() throws IOException {
        sticksAt = _ -> true;
        RunResult result = resume(study(Map.of("max-time", "0.2s")), 2, () -> false);
        assertThat(result.stop()).isEqualTo(Estimate.Stop.STOPPED);
        assertThat(result.message()).contains("at max-time");
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().matches("quadrille-(solver.*|watch|journal)"));
    }

    @Test
    void cancellingInterruptsTheCallersOwnSolve() {
        sticksAt = _ -> true;
        assertThatThrownBy(() -> engine.run(study(Map.of("retries", 5)), 1, new RunMonitor() {
                    @Override
                    public boolean cancelled() {
                        return stuck.getCount() == 0;
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(calls).hasValue(1);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void aRunWithoutAJournalStillKeepsOtherStudiesOut() throws IOException {
        resume(Map.of("max-solves", 1));
        assertThat(folder.resolve("journal.sqlite")).doesNotExist();
        assertThatThrownBy(() -> resume(study(Map.of(), 1, 1), 1, () -> false)).hasMessageContaining("the data");
        Files.delete(folder.resolve(".quadrille-run"));
        assertThatThrownBy(() -> resume(Map.of())).hasMessageContaining("no record of a run");
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "0s", "-1h", "10"})
    void aBadTimeIsRefused(String time) {
        assertThatThrownBy(() -> unbroken(Map.of("max-time", time)))
                .hasMessageContainingAll("estimator.max-time", "\"90m\"");
    }
}
