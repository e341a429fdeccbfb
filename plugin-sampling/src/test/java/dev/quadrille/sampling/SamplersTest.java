package dev.quadrille.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplersTest {
    private static void assertRight(Known study, double tolerance, RunResult result) {
        assertThat(result.converged()).as(study + ": " + result.message()).isTrue();
        assertThat(study.error(result)).as(study.name()).isLessThan(tolerance);
    }

    @ParameterizedTest
    @CsvSource({"qmc, 0.01", "mcmc, 0.04", "smc, 0.04"})
    void findsKnownPosteriors(String type, double tolerance) {
        for (Known study : Known.values()) {
            RunResult result = study.run(1, Map.of("type", type, "tolerance", tolerance));
            assertRight(study, tolerance, result);
            assertThat(Double.isNaN(result.logZ())).isEqualTo(type.equals("mcmc"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"LINEAR", "TWO_MODES", "BOUND"})
    void recentredQuadratureFindsMoreDigits(Known study) {
        assertRight(study, 1e-5, study.run(1, Map.of("type", "laplace-smolyak", "tolerance", 1e-5)));
    }

    @Test
    void tempersFromThePrior() {
        for (Known study : Known.values()) {
            assertRight(study, 0.15, study.run(1, Map.of("type", "smc", "proposal", "prior", "tolerance", 0.15)));
        }
    }

    /** The sum of 40 standard normal parameters is 3, to within 1e-3. */
    @Test
    void tempersFromThePriorToAThinLayerInManyDimensions() {
        String sum = IntStream.rangeClosed(1, 40).mapToObj(j -> "y" + j).collect(Collectors.joining(" + "));
        RunResult result = Known.ENGINE.run(
                Study.of(Map.of(
                        "model", Map.of("type", "formula", "parameters", 40),
                        "prior", Map.of("type", "gaussian"),
                        "data", Map.of("noise", 1e-3, "rows", List.of(Map.of("quantity", sum, "value", 3))),
                        "estimator",
                                Map.of("type", "smc", "proposal", "prior", "tolerance", 0.15, "max-solves", 200_000))),
                1,
                RunMonitor.NONE);
        assertThat(result.converged()).as(result.message()).isTrue();
        assertThat(result.logZ()).isCloseTo(Math.log(1e-3 / Math.sqrt(40)) - 9.0 / 80, within(0.15));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mcmc", "smc"})
    void worksOnASurrogateWithTheSameBitsOnAnyThreads(String type) {
        Map<String, ?> estimator = Map.of("type", "surrogate", "integrator", type, "tolerance", 0.05);
        RunResult one = Known.TWO_MODES.run(1, estimator);
        assertRight(Known.TWO_MODES, 0.05, one);
        assertThat(one.forwardSolves()).isLessThan(1000);
        assertThat(Known.TWO_MODES.run(3, estimator).parameters()).isEqualTo(one.parameters());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mcmc", "smc", "laplace"})
    void keepsToAnyBudget(String type) {
        for (int budget : new int[] {1, 4, 9, 40, 150, 700, 3000, 9000}) {
            RunResult result = Known.TWO_MODES.run(2, Map.of("type", type, "max-solves", budget));
            assertThat(result.converged()).isFalse();
            assertThat(result.forwardSolves()).isLessThanOrEqualTo(budget);
        }
    }

    @Test
    void chainsReportHowTheyMixed() {
        Map<String, Double> facts = Known.SKEWED.run(1, Map.of("type", "mcmc", "tolerance", 0.05)).facts().stream()
                .collect(Collectors.toMap(Fact::name, Fact::value));
        assertThat(facts.get("mcmc.r-hat")).isBetween(1.0, 1.01);
        // Three standard errors of a mean are within the tolerance.
        assertThat(facts.get("mcmc.effective-sample-size")).isGreaterThan(0.5 * Math.pow(3 / 0.05, 2));
    }

    @Test
    void chainsRefuseToControlTheEvidenceAlone() {
        assertThatThrownBy(() -> Known.LINEAR.run(1, Map.of("type", "mcmc", "control", List.of("evidence"))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("use smc or qmc");
    }
}
