package dev.quadrille.massaction.ode;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.model.SolveException;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "1; y^2; 2; at t = 1: y grows without bound",
                "1; y; 1000; y grows without bound",
                "1; 1/(1 - t); 2; at t = 1: ",
                "1; -1/y; 2; at t = 0.5: no step is short enough",
                "1; log(y - 2); 1; at t = 0: the rate of change of y is NaN",
                "1; sqrt(1 - t); 2; at t = 1: the rate of change of y is NaN",
                "1; sqrt(y) - sqrt(y) - 1; 2; at t = 1: just after that, a rate is not a number",
                "log(-1); -y; 1; the initial value of y is NaN",
                "1; if(y > 0, -1, 1); 2; more than 50000 steps",
                "0; 1; Infinity; no steady state",
                "0; 1/(1 + t); Infinity; no steady state",
                "0; sin(t); Infinity; no steady state",
                "0; (mod(t, 2) < 1) - y; Infinity; no steady state"
            })
    void theTimeAndTheCauseAreNamed(String start, String rate, double end, String message) {
        Model model = new Model()
                .state("y", start, rate)
                .read("y", end)
                .tolerances(1e-8, OptionalDouble.empty(), end > 1e3 ? 3000 : 50_000);
        assertThatThrownBy(model::solve).isInstanceOf(SolveException.class).hasMessageContaining(message);
    }

    @Test
    void theConditionIsNamed() {
        Model model = new Model()
                .state("y", "1", "y^2")
                .experiment(Model.condition("high dose", "y", "2"), null)
                .read("y", 1);
        assertThatThrownBy(model::solve).hasMessageContaining("under the condition high dose failed at t = 0.5");
    }

    @Test
    void namesMustHaveValues() {
        assertThatThrownBy(new Model().state("y", "1", "k").read("y", 1)::simulator)
                .hasMessage("k has no value");
        assertThatThrownBy(new Model().define("a", "b").define("b", "a + 1").read("a", 1)::simulator)
                .hasMessage("a is defined in terms of itself");
    }
}
