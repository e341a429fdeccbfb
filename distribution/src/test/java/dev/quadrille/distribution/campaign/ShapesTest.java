package dev.quadrille.distribution.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.numerics.formula.Formula;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Posteriors far from any Gaussian, which boxes or a fitted mixture must integrate. */
class ShapesTest {
    private static RunResult run(
            Map<String, ?> prior, int parameters, String datum, double value, double noise, Map<String, ?> estimator) {
        RunResult result = Plain.run(Study.of(Map.of(
                "model",
                Map.of("type", "formula", "parameters", parameters),
                "prior",
                prior,
                "data",
                Map.of("noise", noise, "rows", List.of(Map.of("quantity", datum, "value", value))),
                "estimator",
                estimator)));
        assertThat(result.converged()).as(result.message()).isTrue();
        return result;
    }

    private static void assertFirstParameter(RunResult result, double logZ, Moments truth) {
        double tolerance = result.goal().tolerance();
        Moments found = result.parameters().getFirst().posterior();
        assertThat(result.logZ()).isCloseTo(logZ, within(tolerance));
        assertThat(found.mean()).isCloseTo(truth.mean(), within(tolerance * truth.std()));
        assertThat(found.std()).isCloseTo(truth.std(), within(tolerance * truth.std()));
    }

    /** The likelihood levels off at 1e-10 of its peak, and the variance is nearly all out there, up to a million. */
    @ParameterizedTest
    @CsvSource({"auto, 2", "qmc, 5"})
    void aFaintPlateauDecidesTheSpreadUnderAPriorOfManyDecades(String type, int parameters) {
        RunResult result = run(
                Map.of("type", "log-uniform", "lower", 1e-6, "upper", 1e6),
                parameters,
                "y1/(1 + y1)",
                0.5,
                0.074,
                Map.of("type", type, "tolerance", 0.02));
        DoubleUnaryOperator rate = u -> Math.pow(10, 6 * u);
        Line truth = new Line(true, u -> (1 / (1 + 1 / rate.applyAsDouble(u)) - 0.5) / 0.074);
        assertThat(truth.moments(rate).std()).isGreaterThan(5);
        assertFirstParameter(result, truth.logZ(), truth.moments(rate));
    }

    /** With s = |y|^2 / 2, which is exponential, the posterior of s is N(m - d^2, d^2), and y1 has the variance E s. */
    @ParameterizedTest
    @CsvSource({"cubature, 1e-5, 0.05", "auto, 0.01, 0.05"})
    void aRing(String type, double tolerance, double noise) {
        RunResult result = run(
                Map.of("type", "gaussian"),
                2,
                "(y1^2 + y2^2)/2",
                1.5,
                noise,
                Map.of("type", type, "tolerance", tolerance));
        assertFirstParameter(
                result,
                Math.log(noise * Math.sqrt(2 * Math.PI)) - 1.5 + noise * noise / 2,
                new Moments(0, Math.sqrt(1.5 - noise * noise)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"abs(y1 - 0.13)", "y1 + if(y1 > 0.31, 0.2, 0)", "0.4 - exp(-((y1 - 0.5)/0.02)^2)"})
    void boxesFindKinksJumpsAndBumps(String datum) {
        RunResult result =
                run(Map.of("type", "uniform"), 2, datum, 0.3, 0.2, Map.of("type", "cubature", "tolerance", 1e-4));
        Formula formula = Formula.parse(datum, List.of("y1"));
        Line truth = new Line(true, y -> (formula.evaluate(y) - 0.3) / 0.2);
        assertFirstParameter(result, truth.logZ(), truth.moments(y -> y));
    }
}
