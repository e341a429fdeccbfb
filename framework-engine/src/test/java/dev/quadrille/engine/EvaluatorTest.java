package dev.quadrille.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Plugin;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
    private static final Study STUDY = Study.of(Map.of(
            "model", Map.of("type", "m"),
            "prior", Map.of("type", "uniform"),
            "data", Map.of("noise", 1, "rows", List.of(Map.of("x", 7, "value", 0))),
            "estimator", Map.of("max-solves", 20_000)));

    private record Lanes(int lanes, Simulator single, Set<Integer> sizes) implements BatchSimulator {
        @Override
        public List<Parameter> parameters() {
            return single.parameters();
        }

        @Override
        public double[][] solveAll(double[][] points) {
            sizes.add(points.length);
            return Arrays.stream(points).map(single::solve).toArray(double[][]::new);
        }
    }

    private static Simulator scalar(DoubleUnaryOperator f) {
        return Simulator.of(Parameter.numbered(1), point -> new double[] {f.applyAsDouble(point[0])});
    }

    private static Points counting(int size) {
        return new Fakes.Batch(size, (i, point) -> point[0] = i);
    }

    private static RunResult run(Simulator simulator, int threads, RunMonitor monitor, Consumer<Evaluator> use) {
        Plugin estimator = new Fakes.Estimator("e", 1, run -> {
            use.accept(run.evaluator());
            return Fakes.done().build();
        });
        return new Engine(List.of(new Fakes.Model("m", _ -> simulator), new Fakes.Uniform(), estimator))
                .run(STUDY, threads, monitor);
    }

    private static RunResult run(Simulator simulator, int threads, Points points) {
        return run(simulator, threads, RunMonitor.NONE, evaluator -> evaluator.solve(points));
    }

    /** The square root, whose derivative is infinite at 0. */
    private static final class Root implements AdjointSimulator {
        @Override
        public List<Parameter> parameters() {
            return Parameter.numbered(1);
        }

        @Override
        public double[] solve(double[] point) {
            return new double[] {Math.sqrt(point[0])};
        }

        @Override
        public Linearisation linearise(double[] point) {
            double root = Math.sqrt(point[0]);
            return new Linearisation() {
                @Override
                public double[] outputs() {
                    return new double[] {root};
                }

                @Override
                public double[] adjoint(double[] weights) {
                    return new double[] {weights[0] / (2 * root)};
                }
            };
        }
    }

    @Test
    void aGradientCountsAsOneSolve() {
        RunResult result = run(new Root(), 1, RunMonitor.NONE, evaluator -> {
            assertThat(evaluator.hasAdjoint()).isTrue();
            Linearisation there = evaluator.linearise(new double[] {4});
            assertThat(there.adjoint(new double[] {2})).containsExactly(0.5);
            assertThat(there.adjoint(new double[0])).containsExactly(0);
        });
        assertThat(result.forwardSolves()).isEqualTo(3);
    }

    @Test
    void aFailedGradientNamesItsPoint() {
        assertThatThrownBy(() -> run(
                        new Root(),
                        1,
                        RunMonitor.NONE,
                        evaluator -> evaluator.linearise(new double[1]).adjoint(new double[] {1})))
                .isInstanceOf(SolveException.class)
                .hasMessageContainingAll("failed at y1 = 0.0", "adjoint", "Infinity");
    }

    @Property(seed = "1", tries = 60)
    void solutionsComeInOrderFromWholeLanes(
            @ForAll @IntRange(max = 3000) int size,
            @ForAll @IntRange(min = 1, max = 5) int threads,
            @ForAll @IntRange(max = 16) int lanes) {
        // The identity hands back the evaluator's own buffer.
        Simulator identity = Simulator.of(Parameter.numbered(1), point -> point);
        Set<Integer> sizes = ConcurrentHashMap.newKeySet();
        RunResult result =
                run(lanes == 0 ? identity : new Lanes(lanes, identity, sizes), threads, RunMonitor.NONE, evaluator -> {
                    for (int repeat = 0; repeat < 3; repeat++) {
                        List<Solution> solutions = evaluator.solve(counting(size));
                        assertThat(solutions.stream()
                                        .mapToDouble(one -> one.outputs()[0] + one.misfit())
                                        .toArray())
                                .isEqualTo(IntStream.range(0, size)
                                        .mapToDouble(i -> i + i * 0.5 * i)
                                        .toArray());
                    }
                });
        assertThat(result.forwardSolves()).isEqualTo(3L * size);
        assertThat(sizes).allMatch(chunk -> chunk % lanes == 0 || chunk % lanes == size % lanes);
    }

    @Property(seed = "1", tries = 60)
    void theFirstFailureIsNamed(
            @ForAll @IntRange(max = 1999) int first,
            @ForAll @IntRange(min = 1, max = 5) int threads,
            @ForAll boolean batched,
            @ForAll boolean nanFirst) {
        Simulator failing = scalar(y -> {
            if (y >= first && (y == first) != nanFirst) {
                throw new ArithmeticException("no root");
            }
            return y >= first ? Double.NaN : y;
        });
        assertThatThrownBy(() -> run(
                        batched ? new Lanes(8, failing, ConcurrentHashMap.newKeySet()) : failing,
                        threads,
                        counting(2000)))
                .isInstanceOf(SolveException.class)
                .hasMessageContainingAll("y1 = " + first + ".0:", nanFirst ? "NaN for the probe { x = 7 }" : "no root");
    }

    @Test
    void aPointOfManyParametersIsAbridged() {
        Simulator mute = Simulator.of(Parameter.numbered(500), _ -> new double[0]);
        assertThatThrownBy(() -> run(mute, 1, new Fakes.Batch(1, (_, point) -> point[321] = -1)))
                .hasMessage(
                        "the model failed at y322 = -1.0 and every other parameter = 0.0: it gave 0 outputs for 1 probes");
    }

    @Test
    void anEstimatorCannotDropAFailure() {
        assertThatThrownBy(() -> run(
                        scalar(Math::log),
                        1,
                        RunMonitor.NONE,
                        evaluator -> assertThatThrownBy(() -> evaluator.solve(counting(1)))))
                .isInstanceOf(SolveException.class);
    }

    @Test
    void theBudgetIsHard() {
        RunResult result = run(scalar(y -> y), 2, RunMonitor.NONE, evaluator -> {
            evaluator.solve(counting(19_999));
            assertThat(evaluator.remaining()).isOne();
            assertThatThrownBy(() -> evaluator.solve(counting(2))).isInstanceOf(IllegalStateException.class);
        });
        assertThat(result.forwardSolves()).isEqualTo(19_999);
    }

    @Test
    void slowSolvesRunSideBySideAndNoThreadIsLeft() {
        CountDownLatch together = new CountDownLatch(3);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        run(
                scalar(y -> {
                    threads.add(Thread.currentThread());
                    together.countDown();
                    try {
                        return together.await(30, TimeUnit.SECONDS) ? y : Double.NaN;
                    } catch (InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                }),
                3,
                counting(3));
        assertThat(threads).hasSize(3).filteredOn(Thread::isAlive).containsExactly(Thread.currentThread());
    }

    @Test
    void aCancelledRunStopsWithinItsBatch() {
        AtomicInteger solves = new AtomicInteger();
        RunMonitor monitor = new RunMonitor() {
            @Override
            public boolean cancelled() {
                return solves.get() > 0;
            }
        };
        assertThatThrownBy(() -> run(
                        scalar(_ -> solves.incrementAndGet()),
                        1,
                        monitor,
                        evaluator -> evaluator.solve(counting(20_000))))
                .isInstanceOf(CancellationException.class);
        assertThat(solves).hasValue(1);
    }

    /** Level l gives 1 / (l - y); level 2 cannot be had. */
    private record Levelled(int level, List<Integer> closed) implements MultilevelSimulator, AutoCloseable {
        @Override
        public List<Parameter> parameters() {
            return Parameter.numbered(1);
        }

        @Override
        public double[] solve(double[] point) {
            return new double[] {1 / (level - point[0])};
        }

        @Override
        public List<MeshLevel> levels() {
            return IntStream.range(0, 5)
                    .mapToObj(l -> new MeshLevel(l, (8 << l) + " cells", 1 << l))
                    .toList();
        }

        @Override
        public Simulator atLevel(int number) {
            if (number == 2) {
                throw new InputException("too large");
            }
            return new Levelled(number, closed);
        }

        @Override
        public void close() {
            closed.add(level);
        }
    }

    @Test
    void solvesOnLevelsAreCountedAndEachLevelIsPreparedAndClosedOnce() {
        List<Integer> closed = new ArrayList<>();
        RunResult result = run(new Levelled(0, closed), 2, RunMonitor.NONE, evaluator -> {
            assertThat(evaluator.levels()).hasSize(5);
            assertThatThrownBy(() -> evaluator.solveAtLevel(2, counting(0))).isInstanceOf(InputException.class);
            assertThat(evaluator.solveAtLevel(4, counting(3)).get(2).outputs()).containsExactly(0.5);
            assertThat(evaluator.solveAtLevel(4, counting(1)).get(0).misfit()).isEqualTo(1.0 / 32);
        });
        assertThat(result.forwardSolves()).isEqualTo(4);
        assertThat(closed).containsExactly(4, 0);
    }

    @Test
    void aFailureNamesItsLevel() {
        assertThatThrownBy(() -> run(
                        new Levelled(0, new ArrayList<>()),
                        2,
                        RunMonitor.NONE,
                        evaluator -> evaluator.solveAtLevel(1, counting(3))))
                .hasMessageStartingWith("the model with 16 cells failed at y1 = 1.0");
    }
}
