package dev.quadrille.lowrank;

import static dev.quadrille.lowrank.Studies.component;
import static dev.quadrille.lowrank.Studies.fact;
import static dev.quadrille.lowrank.Studies.run;
import static dev.quadrille.lowrank.Studies.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Closed forms, on a model that knows only the API. */
class OwnModelTest {
    /** The Hessian is diag(4, 4, 1, 0, 0). */
    private static final Map<String, Object> STUDY = Map.of(
            "model", Map.of("type", "decay", "nodes", 5),
            "prior", Map.of("type", "gaussian"),
            "data", Map.of("noise", 0.25, "rows", List.of(datum(0, 1), datum(1, 1), datum(2, 2))));

    private static Map<String, Object> datum(int node, int step) {
        return Map.of("node", node, "step", step, "value", 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sweeps", "stepping", "amen"})
    void samplesKeepThePriorVarianceWhereTheDataSayNothing(String route) {
        int count = 4000;
        RunResult result = run(with(STUDY, "estimator", Map.of("route", route, "samples", count)));
        double[] variances = {0.2, 0.2, 0.5, 1, 1};
        double[] means = {1.6, 1.6, 2, 0, 0};
        assertThat(result.converged()).isTrue();
        assertThat(result.estimator()).isEqualTo("low-rank");
        assertThat(result.spectrum().stream().mapToDouble(x -> x).toArray())
                .containsExactly(new double[] {4, 4, 1}, within(1e-12));
        assertThat(result.logZ()).isCloseTo(-(Math.log(50) + 16 * (0.2 + 0.2 + 0.5)) / 2, within(1e-12));
        assertThat(fact(result, "expected-information-gain")).isCloseTo(Math.log(50) / 2, within(1e-12));
        assertThat(fact(result, "information-gain"))
                .isCloseTo((Math.log(50) - 2.1 + 2 * 1.6 * 1.6 + 4) / 2, within(1e-12));
        assertThat(component(result, "amount", "mean")).containsExactly(means, within(1e-12));
        assertThat(component(result, "amount", "std"))
                .containsExactly(Arrays.stream(variances).map(Math::sqrt).toArray(), within(1e-12));
        List<Field.Component> samples = result.fields().getFirst().components().subList(3, 3 + count);
        for (int node = 0; node < 5; node++) {
            double squares = 0;
            for (Field.Component sample : samples) {
                squares += Math.pow(sample.values()[node] - means[node], 2);
            }
            assertThat(squares / count / variances[node]).isCloseTo(1, within(4 * Math.sqrt(2.0 / count)));
        }
    }

    private static Map<String, Object> repeated(Map<String, ?> estimator) {
        return Map.of(
                "model", Map.of("type", "decay", "nodes", 60),
                "prior", Map.of("type", "gaussian"),
                "data",
                        Map.of(
                                "noise",
                                0.25,
                                "rows",
                                IntStream.range(0, 100)
                                        .mapToObj(i -> datum(i % 50, 1))
                                        .toList()),
                "estimator", estimator);
    }

    @Test
    void findsAnEigenvalueThatIsRepeatedFiftyTimes() {
        RunResult result = run(repeated(Map.of("tolerance", 1e-9)));
        assertThat(result.converged()).isTrue();
        assertThat(result.spectrum())
                .hasSize(50)
                .allSatisfy(lambda -> assertThat(lambda).isCloseTo(8, within(1e-10)));
    }

    @Test
    void doesNotConvergeAtItsRankLimit() {
        RunResult result = run(repeated(Map.of("max-rank", 49)));
        assertThat(result.stop()).isEqualTo(Estimate.Stop.LIMIT_REACHED);
        assertThat(result.message()).contains("max-rank");
        assertThat(result.errorEstimate()).isGreaterThan(Math.log(9) / 2);
    }

    @Test
    void keepsToItsBudget() {
        RunResult result = run(repeated(Map.of("max-solves", 7)));
        assertThat(result.stop()).isEqualTo(Estimate.Stop.BUDGET_SPENT);
        assertThat(result.forwardSolves()).isEqualTo(7);
    }

    @Test
    void canBeCancelled() {
        AtomicInteger asked = new AtomicInteger();
        RunMonitor impatient = new RunMonitor() {
            @Override
            public boolean cancelled() {
                return asked.incrementAndGet() > 20;
            }
        };
        assertThatThrownBy(() -> Studies.ENGINE.run(Study.of(repeated(Map.of())), 1, impatient))
                .isInstanceOf(CancellationException.class);
        assertThat(asked).hasValue(21);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sweeps", "stepping", "amen"})
    void givesThePriorWithoutData(String route) {
        RunResult result = run(Map.of(
                "model", Map.of("type", "decay", "nodes", 5),
                "prior", Map.of("type", "white-noise", "beta", 16, "mean", 3),
                "predict", Map.of("rows", List.of(Map.of("node", 2, "step", 2))),
                "estimator", Map.of("route", route)));
        assertThat(result.converged()).isTrue();
        assertThat(result.logZ()).isZero();
        assertThat(result.predictions().getFirst().posterior().mean()).isCloseTo(0.75, within(1e-12));
        assertThat(result.predictions().getFirst().posterior().std()).isCloseTo(0.125, within(1e-12));
    }

    @Test
    void keepsItsDigitsWhereTheDataLeaveAlmostNoVariance() {
        RunResult result = run(with(STUDY, "data", Map.of("noise", 1e-9, "rows", List.of(datum(0, 0), datum(1, 1)))));
        assertThat(result.converged()).isTrue();
        assertThat(Arrays.copyOf(component(result, "amount", "std"), 2))
                .containsExactly(new double[] {1e-9, 2e-9}, within(1e-13));
    }

    @Test
    void refusesWhatIsNotLinearAndGaussian() {
        Map<String, Object> named = with(STUDY, "estimator", Map.of("type", "low-rank"));
        assertThatThrownBy(() -> run(with(named, "prior", Map.of("type", "uniform"))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("needs a Gaussian prior");
        Map<String, Object> nonlinear = Map.of(
                "model",
                        Map.of(
                                "type",
                                "parabolic",
                                "cells",
                                4,
                                "steps",
                                4,
                                "coefficient",
                                Map.of("terms", 1, "mean", 2, "mode", 1)),
                "prior", Map.of("type", "uniform"),
                "estimator", Map.of("type", "low-rank"));
        assertThatThrownBy(() -> run(nonlinear))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("linear");
        assertThatThrownBy(() -> run(with(nonlinear, "prior", Map.of("type", "spde", "gamma", 1, "delta", 1))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("nodal values of a field");
    }
}
