package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.study.RunHandle;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.Study;
import dev.quadrille.launcher.Container;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class EngineStopTest {
    @Test
    @Timeout(120)
    void stoppingTheBundleEndsItsRunsAndThreads() throws Exception {
        Study endless = Study.of(Map.of(
                "model", Map.of("type", "formula", "parameters", 2, "quantity", "y1*y2"),
                "prior", Map.of("type", "gaussian"),
                "data", Map.of("noise", 1, "rows", List.of(Map.of("value", 1))),
                "estimator", Map.of("type", "mcmc", "tolerance", 1e-9, "max-solves", 1_000_000_000)));
        CountDownLatch solving = new CountDownLatch(1);
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        RunHandle run;
        try (Container container = new Container(Outcome.BUNDLES)) {
            container.start(List.of());
            run = container.runner().start(endless, 2, new RunMonitor() {
                @Override
                public void progress(Progress progress) {
                    solving.countDown();
                }
            });
            solving.await();
        }
        assertThat(run.result()).isDone();
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .noneMatch(thread -> thread.getName().matches("quadrille-(run|solver)-.*"));
    }
}
