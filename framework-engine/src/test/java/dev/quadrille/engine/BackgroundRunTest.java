package dev.quadrille.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.RunHandle;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BackgroundRunTest {
    private final CountDownLatch solving = new CountDownLatch(2);

    /** Waits in its first solve until it is interrupted, as a model behind a socket does. */
    private final Fakes.Model stuck = new Fakes.Model(
            "stuck",
            _ -> Simulator.of(Fakes.A_AND_B, _ -> {
                solving.countDown();
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                return new double[1];
            }));

    private final Fakes.Estimator endless = new Fakes.Estimator("endless", 0, run -> {
        solving.countDown();
        while (true) {
            run.progress(0.25);
        }
    });

    private final Engine engine = new Engine(List.of(Fakes.LINE, stuck, new Fakes.Uniform(), Fakes.MIDPOINT, endless));

    private static Study study(String model, String estimator, double datum) {
        return Study.of(Map.of(
                "model", Map.of("type", model),
                "prior", Map.of("type", "uniform"),
                "data", Map.of("noise", 1, "rows", List.of(Map.of("x", 1, "value", datum))),
                "estimator", Map.of("type", estimator)));
    }

    private RunHandle start(String model, String estimator) {
        return engine.start(study(model, estimator, 0), 2, RunMonitor.NONE);
    }

    @Test
    void runsAtOnceGiveWhatEachGivesAlone() {
        List<Study> studies = IntStream.range(0, 4)
                .mapToObj(datum -> study("line", "midpoint", datum))
                .toList();
        List<RunHandle> runs = studies.stream()
                .map(study -> engine.start(study, 2, RunMonitor.NONE))
                .toList();
        assertThat(runs.stream().map(run -> run.result().join().logZ()))
                .doesNotHaveDuplicates()
                .containsExactlyElementsOf(studies.stream()
                        .map(study -> engine.run(study, 1, RunMonitor.NONE).logZ())
                        .toList());
    }

    @Test
    void aBadStudyFailsItsFuture() {
        assertThatThrownBy(start("lime", "midpoint").result()::join).hasCauseInstanceOf(InputException.class);
    }

    @Test
    void cancellingEndsThatRunAlone() {
        CompletableFuture<Double> heard = new CompletableFuture<>();
        RunHandle first = engine.start(study("line", "endless", 0), 1, new RunMonitor() {
            @Override
            public void progress(Progress progress) {
                heard.complete(progress.errorEstimate());
            }
        });
        RunHandle second = start("stuck", "midpoint");
        assertThat(heard.join()).isEqualTo(0.25);
        assertThat(first.progress().orElseThrow().errorEstimate()).isEqualTo(0.25);
        first.cancel();
        assertThatThrownBy(first.result()::join).isInstanceOf(CancellationException.class);
        assertThat(second.result()).isNotDone();
        second.cancel();
        assertThatThrownBy(second.result()::join).isInstanceOf(CancellationException.class);
    }

    @Test
    void cancellingTheFutureEndsTheRun() throws InterruptedException {
        solving.countDown();
        RunHandle run = start("line", "endless");
        solving.await();
        List<Thread> threads = runThreads();
        run.result().cancel(false);
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(threads).isNotEmpty();
    }

    @Test
    void stoppingTheEngineEndsItsRunsAndThreads() throws InterruptedException {
        CompletableFuture<RunResult> foreground =
                CompletableFuture.supplyAsync(() -> engine.run(study("line", "endless", 0), 1, RunMonitor.NONE));
        RunHandle background = start("stuck", "midpoint");
        assertThat(solving.await(50, SECONDS)).isTrue();
        engine.stop();
        assertThat(background.result()).isCancelled();
        assertThat(runThreads()).isEmpty();
        assertThatThrownBy(foreground::join).hasMessageContaining("the engine has stopped");
        assertThat(start("line", "midpoint").result()).isCancelled();
    }

    private static List<Thread> runThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("quadrille-(run|solver)-.*"))
                .toList();
    }
}
