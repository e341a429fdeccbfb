package dev.quadrille.forward.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.testkit.ForwardModelContract;
import dev.quadrille.testkit.Setups;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaModelTest extends ForwardModelContract {
    private static final Map<String, ?> DECAY = Map.of("parameters", List.of("a", "k"), "quantity", "a*exp(-k*t)");

    @Override
    public ForwardModel plugin() {
        return new FormulaModel();
    }

    @Override
    protected ModelSetup setup() {
        return Setups.model(
                DECAY,
                List.of(
                        Map.of("t", 0.5, "sample", "first", "x", 7),
                        Map.of("t", 2),
                        Map.of("quantity", "k*x + t", "x", 3, "t", 1),
                        Map.of("quantity", 4)),
                new Interval(0, 3));
    }

    private Simulator prepare(Map<String, ?> model, List<? extends Map<String, ?>> probes) {
        return plugin().prepare(Setups.model(model, probes, new Interval(-1, 1)));
    }

    private Simulator single(String quantity) {
        return prepare(Map.of("parameters", 2), List.of(Map.of("quantity", quantity, "t", 0.3)));
    }

    private void assertRefused(Map<String, ?> model, List<? extends Map<String, ?>> probes, String message) {
        assertThatThrownBy(() -> prepare(model, probes))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void eachProbeUsesItsOwnColumnsAndQuantity() {
        assertThat(plugin().prepare(setup()).solve(new double[] {3, 2}))
                .containsExactly(3 * Math.exp(-1), 3 * Math.exp(-4), 7, 4);
    }

    @ParameterizedTest
    @CsvSource({"sigam, sigma", "Sigma, sigma", "std, sigma", "vlaue, value", "quantiy, quantity"})
    void refusesAnUnusedColumnThatLooksLikeATypo(String column, String meant) {
        assertRefused(DECAY, List.of(Map.of("t", 1, column, 1)), "did you mean " + meant);
        assertThat(prepare(Map.of("parameters", 1, "quantity", column), List.of(Map.of(column, 5)))
                        .solve(new double[1]))
                .containsExactly(5);
    }

    @Test
    void aColumnMayDifferInCaseButHidesNoParameterOrConstant() {
        assertThat(prepare(
                                Map.of("parameters", List.of("a"), "quantity", "a*time + pi"),
                                List.of(
                                        Map.of("Time", 2, "A", 7, "PI", 7),
                                        Map.of("TIME", 3),
                                        Map.of("time", 4, "Time", 7)))
                        .solve(new double[] {10}))
                .containsExactly(20 + Math.PI, 30 + Math.PI, 40 + Math.PI);
    }

    @Test
    void refusesWithCauseAndCure() {
        assertRefused(DECAY, List.of(Map.of("t", 1, "k", 2)), "k is both a column and a parameter");
        assertRefused(DECAY, List.of(Map.of("t", 1), Map.of("x", 2)), "t is missing");
        assertRefused(Map.of("parameters", 1, "quantity", "t*T"), List.of(Map.of("T", 2)), "\" has the unknown name t");
        assertRefused(DECAY, List.of(Map.of("time", 1)), "unknown name t at character 10; use one of a, k, time");
        assertRefused(DECAY, List.of(Map.of("t", "noon")), "it must be a number");
        assertRefused(Map.of("parameters", 1), List.of(Map.of("t", 1)), "quantity is missing");
        assertRefused(Map.of("parameters", 1), List.of(Map.of("quantiy", "y1")), "did you mean quantity");
        assertRefused(Map.of("parameters", 0), List.of(), "a whole number from 1");
        assertRefused(Map.of("parameters", List.of("a", "a")), List.of(), "twice");
        assertRefused(Map.of("parameters", List.of("k-on")), List.of(), "which a formula cannot name");
    }

    @Test
    void aFailureNamesItsFormula() {
        assertThatThrownBy(() -> single("sqrt(y1)").solve(new double[] {-1, 0}))
                .isInstanceOf(SolveException.class)
                .hasMessageContaining("\"sqrt(y1)\" of probe 1 is NaN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            sin(y1)^2 + cos(y1)^2 - 1; 0; 1e-14
            (y1 + y2)^2 - y1^2 - 2*y1*y2 - y2^2; 0; 1e-14
            log(exp(y1 + 30)) - y1; 30; 1e-12
            (1e6 + y1) - 1e6 - y1; 0; 1e-9
            sqrt(abs(cosh(y1)^2 - sinh(y1)^2 - 1)); 0; 1e-7
            """)
    void theAccuracyCoversCancellation(String quantity, double exact, double atMost) {
        Simulator simulator = single(quantity);
        double accuracy = simulator.accuracy(0).at(exact);
        assertThat(accuracy).isLessThan(atMost);
        SplittableRandom random = new SplittableRandom(2);
        for (int i = 0; i < 1000; i++) {
            assertThat(simulator.solve(random.doubles(2, -1, 1).toArray())[0]).isCloseTo(exact, within(accuracy));
        }
    }

    /** Each is given with the smallest size at which its value still matters. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            exp(20*y1); 2e-9
            exp(200*y1 + 100); 1e-100
            1/y1; 1
            1/(y1 - y2)^3; 0.1
            exp(20*y1) - exp(19*y1); 1e-9
            1e-30*sin(40*y1); 1e-31
            floor(10*t) + y1; 0.1
            mod(10*t, 1) + y1; 0.1
            if(y1 > 0.9999, 1e-20, 0); 1e-20
            if(y1 < 0, 1e-9*y2, (1e9 + y1) - 1e9); 1e-9
            """)
    void theAccuracyHidesNothingReal(String quantity, double smallest) {
        assertThat(single(quantity).accuracy(0).at(smallest)).isLessThan(1e-11 * smallest);
    }

    @Test
    void anOutputThatVariesKeepsTheErrorOfItsCancellation() {
        assertThat(single("(1e9 + y1) - 1e9").accuracy(0).at(0)).isBetween(Math.ulp(1e9) / 2, 2 * Math.ulp(1e9));
    }

    @Test
    void manyProbesMayEachHaveAFormulaInManyParameters() {
        Simulator simulator = prepare(
                Map.of("parameters", 1000),
                IntStream.range(0, 100_000)
                        .mapToObj(i -> Map.of("quantity", i + " + t*y" + (i % 1000 + 1), "t", 2))
                        .toList());
        double[] outputs =
                simulator.solve(IntStream.range(0, 1000).asDoubleStream().toArray());
        assertThat(outputs)
                .isEqualTo(IntStream.range(0, 100_000)
                        .mapToDouble(i -> i + 2 * (i % 1000))
                        .toArray());
    }
}
