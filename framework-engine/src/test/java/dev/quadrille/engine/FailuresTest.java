package dev.quadrille.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FailuresTest {
    private static final Map<String, ?> FORGIVING = Map.of("on-failure", "zero-likelihood");

    /** Like an integrator, it fails all its lanes if one fails. */
    private record Lanes(int lanes, DoubleUnaryOperator f) implements BatchSimulator {
        @Override
        public List<Parameter> parameters() {
            return Parameter.numbered(1);
        }

        @Override
        public double[][] solveAll(double[][] points) {
            return Arrays.stream(points)
                    .map(point -> new double[] {f.applyAsDouble(point[0])})
                    .toArray(double[][]::new);
        }
    }

    private static RunResult run(Simulator simulator, Map<String, ?> keys, int threads, Consumer<Evaluator> use) {
        Plugin estimator = new Fakes.Estimator("e", 1, run -> {
            use.accept(run.evaluator());
            return Fakes.done().build();
        });
        Study study = Study.of(Map.of(
                "model", Map.of("type", "m"),
                "prior", Map.of("type", "uniform"),
                "data", Map.of("noise", 1, "rows", List.of(Map.of("x", 7, "value", 0))),
                "estimator", keys));
        return new Engine(List.of(new Fakes.Model("m", _ -> simulator), new Fakes.Uniform(), estimator))
                .run(study, threads, RunMonitor.NONE);
    }

    private static Points counting(int size) {
        return new Fakes.Batch(size, (i, point) -> point[0] = i);
    }

    private static Fact fact(RunResult result, String name) {
        return result.facts().stream()
                .filter(fact -> fact.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static double failing(boolean fails, double value) {
        if (fails) {
            throw new SolveException("no root");
        }
        return value;
    }

    @Property(seed = "1", tries = 30)
    void aFailureSparesItsNeighbours(
            @ForAll @IntRange(min = 1, max = 9) int lanes,
            @ForAll @IntRange(min = 1, max = 4) int threads,
            @ForAll boolean byNan) {
        Simulator simulator = new Lanes(lanes, y -> byNan && y % 37 == 5 ? Double.NaN : failing(y % 37 == 5, y));
        RunResult result = run(simulator, FORGIVING, threads, evaluator -> {
            List<Solution> solutions = evaluator.solve(counting(740));
            for (int i = 0; i < 740; i++) {
                assertThat(solutions.get(i).failed()).isEqualTo(i % 37 == 5);
                assertThat(solutions.get(i).misfit()).isEqualTo(i % 37 == 5 ? Double.POSITIVE_INFINITY : i * 0.5 * i);
            }
        });
        assertThat(fact(result, "failures.count").value()).isEqualTo(20);
        assertThat(fact(result, "failures.count").text()).contains("20 of 940", "y1 = 5.0");
        assertThat(fact(result, "failures.prior-mass").value()).isZero();
        assertThat(fact(result, "failures.prior-mass-error").value()).isBetween(0.001, 0.01);
    }

    @Test
    void theMassIsThePriorsWhereverTheEstimatorWent() {
        RunResult result = run(
                new Lanes(4, y -> failing(y > 0.5, y)),
                FORGIVING,
                2,
                evaluator -> evaluator.solve(new Fakes.Batch(20_000, (i, point) -> point[0] = i == 0 ? 1 : 0)));
        double error = fact(result, "failures.prior-mass-error").value();
        assertThat(error).isCloseTo(Math.sqrt(0.25 * 0.75 / 2000), within(0.001));
        assertThat(fact(result, "failures.prior-mass").value()).isCloseTo(0.25, within(3 * error));
    }

    @Test
    void theDrawsFitInTheBudgetAndComeOnlyAfterAFailure() {
        Map<String, ?> keys = Map.of("on-failure", "zero-likelihood", "max-solves", 500);
        Consumer<Evaluator> greedy = evaluator -> evaluator.solve(counting((int) evaluator.remaining()));
        RunResult result = run(new Lanes(1, y -> failing(y > 0, y)), keys, 1, greedy);
        assertThat(result.forwardSolves()).isEqualTo(500);
        assertThat(fact(result, "failures.prior-mass").value()).isBetween(0.3, 0.7);
        RunResult clean = run(new Lanes(1, y -> y), keys, 1, greedy);
        assertThat(clean.forwardSolves()).isEqualTo(450);
        assertThat(clean.facts()).isEmpty();
    }

    private static Simulator failingTwice() {
        Map<Double, AtomicInteger> calls = new ConcurrentHashMap<>();
        return Simulator.of(Parameter.numbered(1), point -> new double[] {
            failing(calls.computeIfAbsent(point[0], _ -> new AtomicInteger()).incrementAndGet() <= 2, point[0])
        });
    }

    @Test
    void retriesAreAsManyAsAskedAndCountAsOneSolve() {
        Consumer<Evaluator> ten = evaluator -> evaluator.solve(counting(10));
        assertThat(run(failingTwice(), Map.of("retries", 2), 2, ten).forwardSolves())
                .isEqualTo(10);
        assertThatThrownBy(() -> run(failingTwice(), Map.of("retries", 1), 2, ten))
                .hasMessage("the model failed at y1 = 0.0: no root");
    }

    @Test
    void troubleThatIsNotThePointsStopsTheRun() {
        Simulator unreachable = new Lanes(1, _ -> {
            throw new UncheckedIOException("the server is gone", new IOException());
        });
        Simulator mute = Simulator.of(Parameter.numbered(1), _ -> new double[0]);
        Consumer<Evaluator> one = evaluator -> evaluator.solve(counting(1));
        assertThatThrownBy(() -> run(unreachable, FORGIVING, 1, one)).hasMessageEndingWith(": the server is gone");
        assertThatThrownBy(() -> run(mute, FORGIVING, 1, one)).hasMessageContaining("0 outputs");
    }
}
