package dev.quadrille.massaction.ode;

import static dev.quadrille.massaction.ode.Model.assertClose;
import static dev.quadrille.massaction.ode.Model.condition;
import static dev.quadrille.massaction.ode.Output.STEADY_STATE;
import static java.lang.Math.exp;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SteadyStatesTest {
    @ParameterizedTest
    @ValueSource(doubles = {1e-12, 1, 1e9})
    void conservationHoldsInAnyUnitOfTime(double rate) {
        Model model = new Model()
                .parameter("k", rate)
                .define("v", "k*(a*b - c)")
                .state("a", "2", "-v")
                .state("b", "2", "-v")
                .state("c", "0", "v");
        assertClose(model.read("a", STEADY_STATE).read("c", STEADY_STATE).solve(), 1e-9, 1, 1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-5, 1e-9})
    void aSlowLeakBehindAFastEquilibriumIsSeen(double tolerance) {
        Model model = new Model()
                .define("fast", "1e4*(a - b)")
                .state("a", "1", "-fast")
                .state("b", "0", "fast - 1e-7*b")
                .state("c", "0", "1e-7*b");
        assertClose(model.read("c", STEADY_STATE).tolerance(tolerance).solve(), 10 * tolerance, 1);
    }

    @Test
    void aCycleKeepsItsTotal() {
        Model model = new Model()
                .state("a", "1", "0.007*c - 1000*a + 300*b")
                .state("b", "0", "1000*a - 300*b - 0.1*b")
                .state("c", "0", "0.1*b - 0.007*c");
        assertClose(model.read("b", STEADY_STATE).solve(), 1e-8, 1 / (1 + 0.3001 + 0.1 / 0.007));
    }

    @Test
    void roundingInFastFluxesDoesNotHideTheRest() {
        Model model = new Model()
                .state("a", "10", "160*b + 2100*c + 0.003*d - 950*a")
                .state("b", "0", "950*a - 160*b - 380000*b")
                .state("c", "0", "380000*b - 2100*c - 5e-6*c")
                .state("d", "0", "5e-6*c - 0.003*d");
        assertClose(
                model.read("d/c", STEADY_STATE)
                        .read("a + b + c + d", STEADY_STATE)
                        .solve(),
                1e-7,
                5e-6 / 0.003,
                10);
    }

    @Test
    void slowAndRingingApproachesEnd() {
        assertClose(Model.robertson().read("C", STEADY_STATE).solve(), 1e-8, 1);
        Model ringing = new Model().state("x", "0", "v").state("v", "0", "1 - x - v/5");
        assertClose(ringing.read("x", STEADY_STATE).solve(), 1e-9, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 + (t > 1000) - y", "2 - exp(-t/1e4) - y", "1 + t^2/(1 + t^2) - y"})
    void whatComesLaterIsWaitedFor(String rate) {
        assertClose(new Model().state("y", "1", rate).read("y", STEADY_STATE).solve(), 1e-8, 2);
    }

    static Model dosed() {
        Condition rest = condition("rest", "dose", "1", "gain", "3", "y", "0", "z", "k");
        return new Model()
                .parameter("k", 2)
                .parameter("high", 5)
                .state("y", "0", "dose - k*y")
                .state("z", "0", "y - z")
                .experiment(condition("high", "dose", "high"), rest)
                .read("gain*y", 0, 1, STEADY_STATE)
                .experiment(condition("reset", "dose", "1", "z", "4*y"), rest)
                .read("z", 1)
                .experiment(condition("fresh", "dose", "0", "gain", "1", "y", "high", "z", "0"), null)
                .read("y", 1);
    }

    @Test
    void experimentsStartFromTheirPreEquilibration() {
        assertClose(dosed().solve(), 1e-8, 1.5, 3 * (2.5 - 2 * exp(-2)), 7.5, 0.5 + 1.5 * exp(-1), 5 * exp(-2));
    }
}
