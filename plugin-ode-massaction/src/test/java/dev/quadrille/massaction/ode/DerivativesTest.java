package dev.quadrille.massaction.ode;

import static dev.quadrille.massaction.ode.Model.assertClose;
import static java.lang.Math.exp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.model.Linearisation;
import dev.quadrille.testkit.AdjointContract;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DerivativesTest {
    private static double[] gradient(Model model, double... weights) {
        return model.simulator().linearise(model.nominal()).adjoint(weights);
    }

    @Test
    void ofADecayThroughRateStartAndOutput() {
        Model model = new Model()
                .parameter("k", 0.7)
                .parameter("a", 2)
                .parameter("s", 3)
                .state("y", "a", "-k*y");
        double y = 2 * exp(-1.4);
        assertClose(gradient(model.read("s*y", 2), 1), 1e-7, -6 * y, 1.5 * y, y);
    }

    @Test
    void ofASystemAtRest() {
        Model model = new Model().parameter("p", 1).state("y", "1", "p - y").read("y", 3, Output.STEADY_STATE);
        assertClose(gradient(model, 1, 0), 1e-6, 1 - exp(-3));
        assertClose(gradient(model, 0, 1), 1e-6, 1);
    }

    @Test
    void ofTheTimeOfASwitch() {
        Model model = new Model().parameter("p", 1).parameter("w", 0.5).state("y", "0", "between(t, p, p + w) - y");
        assertClose(gradient(model.read("y", 3), 1), 1e-7, exp(-1.5) - exp(-2), exp(-1.5));
    }

    @Test
    void ofASwitchInAState() {
        Model model = new Model()
                .parameter("k", 2)
                .parameter("c", 0.5)
                .state("a", "1", "-k*a")
                .state("b", "0", "a < c");
        assertClose(gradient(model.read("b", 3), 1), 1e-7, Math.log(2) / 4, 1);
    }

    @Test
    void ofAStiffNetworkWithInterpolatedOutputs() {
        Model model = new Model()
                .parameter("p", 0)
                .parameter("q", 0)
                .parameter("n", 1.5)
                .define("v", "1e5*exp(q)*b^2 + if(a > 2, log(-a), 0)")
                .define("u", "exp(p - t/10)*a/(1 + c^n)")
                .state("a", "1", "-u")
                .state("b", "0", "u - v")
                .state("c", "0", "v")
                .read("log(c)", 1, 1.001, 1.002, 1.01, 4)
                .read("b", 1.003);
        AdjointContract.check(model.tolerance(1e-11).simulator(), model.nominal(), 1e-2, 1e-6);
    }

    @Test
    void ofALargeNetworkByEachOfItsRates() {
        Model model = new Model().state("y0", "1", "-k0*y0").parameter("k0", 1);
        for (int i = 1; i < 500; i++) {
            model.state("y" + i, "0", "k%d*y%d - k%d*y%d".formatted((i - 1) % 155, i - 1, i % 155, i));
            if (i < 155) {
                model.parameter("k" + i, 1);
            }
        }
        // With all rates k, y_n is the Poisson weight of n at k t; scaling them all is scaling the time.
        Linearisation there = model.read("y100", 90).tolerance(1e-5).simulator().linearise(model.nominal());
        double[] gradient = there.adjoint(new double[] {1});
        double y = there.outputs()[0];
        assertClose(new double[] {Arrays.stream(gradient).sum(), gradient[3]}, 1e-4, 10 * y, gradient[70]);
        assertThat(gradient[101]).isCloseTo(0, within(1e-12));
    }

    @Test
    void throughAPreEquilibration() {
        Model model = SteadyStatesTest.dosed();
        AdjointContract.check(model.tolerance(1e-11).simulator(), model.nominal(), 1e-2, 1e-6);
    }
}
