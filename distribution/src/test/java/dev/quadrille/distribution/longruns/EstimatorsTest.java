package dev.quadrille.distribution.longruns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.Cluster;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Solver;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.Engine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What long runs ask of every estimator: to stop when told, and to fill wide batches. */
class EstimatorsTest {
    private static final Setting<Double> X = Setting.number("x", "the abscissa");

    /** Of y1, by a tensor Gauss rule. */
    private static final double MEAN = 0.0586;

    private final AtomicInteger solves = new AtomicInteger();

    private final class Counted implements ForwardModel {
        @Override
        public String type() {
            return "counted";
        }

        @Override
        public String summary() {
            return "A smooth model that counts its solves.";
        }

        @Override
        public List<Setting<?>> probeColumns() {
            return List.of(X);
        }

        @Override
        public Simulator prepare(ModelSetup setup) {
            double[] xs =
                    setup.probes().stream().mapToDouble(probe -> probe.get(X)).toArray();
            return Simulator.of(Parameter.numbered(4), y -> {
                solves.incrementAndGet();
                return Arrays.stream(xs)
                        .map(x -> Math.exp(x * (y[0] / 2 + y[1] / 4 + y[2] * y[3] / 8)))
                        .toArray();
            });
        }
    }

    private final Engine engine = new Engine(Stream.concat(
                    ServiceLoader.load(Plugin.class).stream().map(ServiceLoader.Provider::get),
                    Stream.of(new Counted()))
            .toList());

    @ParameterizedTest
    @ValueSource(strings = {"auto", "smolyak", "laplace-smolyak", "laplace", "qmc", "smc", "mcmc"})
    void anEstimatorGivesTheEstimateSoFar(String type) {
        Study study = study(Map.of("type", type, "tolerance", 1e-12));
        for (int moment : type.equals("auto") ? new int[] {0, 60} : new int[] {0, 1, 40, 300, 6000}) {
            solves.set(0);
            RunResult result = engine.run(study, 1, new RunMonitor() {
                @Override
                public boolean stopRequested() {
                    return solves.get() >= moment;
                }
            });
            if (solves.get() >= moment) {
                assertThat(result.stop()).isEqualTo(Estimate.Stop.STOPPED);
                assertThat(result.forwardSolves()).isLessThan(1000 + 2L * moment);
            }
            if (moment == 60 || (moment == 6000 && !type.equals("laplace"))) {
                assertThat(result.parameters().getFirst().posterior().mean()).isCloseTo(MEAN, within(0.1));
            }
        }
    }

    /** A cluster within this JVM, which notes each batch. */
    private final class Recording implements Cluster {
        final List<Integer> widths = new ArrayList<>();
        Solver solver;

        @Override
        public void ship(Study study, List<Path> files) {
            solver = engine.openSolver(study);
        }

        @Override
        public CompletableFuture<Void> solve(Solver.Variant variant, double[][] points, int chunk, Receiver receiver) {
            widths.add(points.length);
            for (int i = points.length - 1; i >= 0; i--) {
                receiver.accept(i, solver.solve(variant, new double[][] {points[i]}), 1000);
            }
            return CompletableFuture.completedFuture(null);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"smolyak", "laplace-smolyak", "qmc", "smc", "mcmc"})
    void aLargeWidthFillsAClusterAndALocalRunRepeatsIt(String type) {
        Study study = study(Map.of("type", type, "tolerance", 1e-12, "batch-width", 512, "max-solves", 40_000));
        Recording cluster = new Recording();
        RunResult remote = engine.run(study, RunOptions.of(1).solvedOn(cluster));
        RunResult local = engine.run(study, 3, RunMonitor.NONE);
        assertThat(local.forwardSolves()).isEqualTo(remote.forwardSolves()).isLessThanOrEqualTo(40_000);
        assertThat(local.parameters()).isEqualTo(remote.parameters());
        assertThat(local.parameters().getFirst().posterior().mean()).isCloseTo(MEAN, within(0.05));
        assertThat(cluster.widths.stream()
                        .filter(width -> width >= 256)
                        .mapToLong(width -> width)
                        .sum())
                .isGreaterThan(remote.forwardSolves() * 2 / 3);
    }

    private static Study study(Map<String, ?> estimator) {
        return Study.of(Map.of(
                "model", Map.of("type", "counted"),
                "prior", Map.of("type", "uniform"),
                "data", Map.of("noise", 0.5, "rows", List.of(Map.of("x", 1, "value", 1.2))),
                "estimator", estimator));
    }
}
