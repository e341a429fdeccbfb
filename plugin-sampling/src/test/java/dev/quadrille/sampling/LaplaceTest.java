package dev.quadrille.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Here, since the approximation within bounds needs an integrator. */
class LaplaceTest {
    @Test
    void isExactForALinearGaussianStudy() {
        RunResult result = Known.LINEAR.run(1, Map.of("type", "laplace", "tolerance", 1e-7));
        assertThat(result.converged()).as(result.message()).isTrue();
        assertThat(Known.LINEAR.error(result)).isLessThan(1e-7);
        assertThat(result.forwardSolves()).isLessThan(1000);
        assertThat(result.spectrum())
                .hasSize(2)
                .allSatisfy(value -> assertThat(value).isCloseTo(200, within(1e-5)));
    }

    @Test
    void keepsThePriorsBounds() {
        RunResult result = Known.BOUND.run(1, Map.of("type", "laplace"));
        assertThat(result.converged()).as(result.message()).isTrue();
        assertThat(Known.BOUND.error(result)).isLessThan(1e-3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TWO_MODES", "SKEWED"})
    void ownsUpToItsErrorAfterFewSolves(Known study) {
        RunResult result = study.run(1, Map.of("type", "laplace", "tolerance", 0.05));
        assertThat(result.stop()).isEqualTo(Estimate.Stop.UNSUITED);
        assertThat(result.errorEstimate()).isGreaterThan(study.error(result));
        assertThat(result.forwardSolves()).isLessThan(1500);
    }

    /**
     * On (0, 1) with q = 0 and 1 at the ends, the flux is 1 / sum(h / u) over the cells. With independent nodal values
     * of small variance that is 1 + sum(w m), for the trapezoidal weights w.
     */
    private static RunResult field(double std, Map<String, ?> estimator) {
        return Known.ENGINE.run(
                Study.of(Map.of(
                        "model",
                        Map.of(
                                "type",
                                "elliptic",
                                "cells",
                                8,
                                "unknown",
                                "log-coefficient",
                                "dirichlet",
                                List.of("left"),
                                "boundary",
                                Map.of("right", Map.of("value", 1))),
                        "prior",
                        Map.of("type", "gaussian", "std", std),
                        "data",
                        Map.of(
                                "noise",
                                std / 10,
                                "rows",
                                List.of(Map.of("quantity", "flux", "side", "left", "value", 1 + std / 2))),
                        "estimator",
                        estimator)),
                2,
                RunMonitor.NONE);
    }

    @ParameterizedTest
    @CsvSource({"auto, laplace, 1e-3", "mcmc, mcmc, 0.05"})
    void findsANodalLogCoefficient(String type, String used, double tolerance) {
        double std = 1e-5;
        RunResult result = field(std, Map.of("type", type, "tolerance", tolerance));
        assertThat(result.estimator()).isEqualTo(used);
        assertThat(result.converged()).as(result.message()).isTrue();
        List<Field.Component> components = result.fields().get(0).components();
        double dataVariance = 7.5 / 64 + 0.01;
        for (int node = 0; node <= 8; node++) {
            double weight = node % 8 == 0 ? 1.0 / 16 : 1.0 / 8;
            assertThat(components.get(0).values()[node] / std).isCloseTo(weight / 2 / dataVariance, within(tolerance));
            assertThat(components.get(1).values()[node] / std)
                    .isCloseTo(Math.sqrt(1 - weight * weight / dataVariance), within(tolerance));
        }
    }

    @Test
    void aNonlinearFieldTakesFewSolvesAndDoesNotConverge() {
        RunResult result = field(1, Map.of());
        assertThat(result.stop()).isEqualTo(Estimate.Stop.UNSUITED);
        assertThat(result.forwardSolves()).isLessThan(150);
    }

    /** Twelve parameters and one datum make adjoints the cheaper way, through a bounded prior's map. */
    @Test
    void adjointsLeadToThePosteriorThatQuadratureFinds() {
        Function<String, RunResult> run = type -> Known.ENGINE.run(
                Study.of(Map.of(
                        "model",
                        Map.of(
                                "type",
                                "elliptic",
                                "cells",
                                16,
                                "source",
                                8,
                                "coefficient",
                                Map.of("terms", 12, "mean", 1, "mode", "1/j^2 * sin(j*pi*x)")),
                        "prior",
                        Map.of("type", "uniform", "lower", -1e-3, "upper", 1e-3),
                        "data",
                        Map.of("noise", 2e-4, "rows", List.of(Map.of("x", 0.25, "value", 0.7501))),
                        "estimator",
                        Map.of("type", type, "tolerance", 0.01))),
                1,
                RunMonitor.NONE);
        RunResult laplace = run.apply("laplace");
        RunResult exact = run.apply("smolyak");
        assertThat(laplace.converged()).as(laplace.message()).isTrue();
        assertThat(laplace.logZ()).isCloseTo(exact.logZ(), within(0.01));
        Moments first = exact.parameters().getFirst().posterior();
        assertThat(laplace.parameters().getFirst().posterior().mean())
                .isCloseTo(first.mean(), within(0.01 * first.std()));
    }
}
