package dev.quadrille.massaction.ode;

import static dev.quadrille.massaction.ode.Model.assertClose;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClosedFormsTest {
    @Test
    void robertsonAgreesWithLsoda() {
        assertClose(
                Model.robertson()
                        .read("A", 0.01, 1e4)
                        .read("B", 0.01, 1e4)
                        .read("C", 0.01, 1e4)
                        .solve(),
                1e-8,
                0.9996006826882942,
                0.10730042853825053,
                3.6450478878442676e-05,
                4.800166972593992e-07,
                0.0003628668328283569,
                0.8926990914450537);
    }

    @Test
    void robertsonHoldsOverElevenDecades() {
        // From the Bari test set for initial value problem solvers.
        assertClose(
                Model.robertson().read("A", 1e11).read("B", 1e11).solve(),
                1e-6,
                0.2083340149701255e-7,
                0.8333360770334713e-13);
    }

    @Test
    void theBrusselatorKeepsItsPhase() {
        Model model = new Model().state("X", "1.5", "1 + X^2*Y - 4*X").state("Y", "3", "3*X - X^2*Y");
        assertClose(
                model.read("X", 20, 30).read("Y", 30).solve(),
                1e-7,
                0.49863707127147827,
                1.3871145432582437,
                1.6360024923453127);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-30, 1e-15, 1, 1e9})
    void theUnitsDoNotMatter(double scale) {
        Model model = new Model()
                .parameter("s", scale)
                .state("other", "1e3", "-other/100")
                .state("a", "0", "s - a")
                .state("b", "0", "7*(a - b)")
                .state("c", "s", "-c^2/s");
        assertClose(
                model.read("b", 2).read("c", 2).solve(), 1e-8, scale * (1 - (7 * exp(-2) - exp(-14)) / 6), scale / 3);
    }

    @Test
    void aTinyProductOfALargeStateIsAsGoodAsAnyOther() {
        Model model =
                new Model().state("a", "1e9", "0").state("clock", "0", "1").state("b", "0", "1e-24*a*sin(20*clock)");
        assertClose(model.read("b", 1).solve(), 1e-7, 1e-15 * (1 - cos(20)) / 20);
    }

    @Test
    void aStateThatIsOnlyRoundingIsNotChased() {
        Model model = new Model().state("a", "1", "-a").state("b", "3", "-b").state("z", "0", "3*a - b - z");
        assertThat(model.read("z", 5).solve()[0]).isCloseTo(0, within(1e-14));
    }

    @Test
    void aDecayKeepsItsDigits() {
        assertClose(new Model().state("y", "1", "-y").read("y", 0, 1, 18).solve(), 1e-7, 1, exp(-1), exp(-18));
    }

    @Test
    void aSlowLeakIgnitesOnTime() {
        Model model = new Model().state("x", "0", "1e-20 + x");
        assertClose(model.state("big", "1", "0").read("x", 46).solve(), 1e-7, 1e-20 * Math.expm1(46));
    }

    @Test
    void aLongChainIsPoisson() {
        Model model = new Model().state("y0", "1", "-y0");
        double expected = exp(-60);
        for (int k = 1; k <= 60; k++) {
            model.state("y" + k, "0", "y" + (k - 1) + " - y" + k);
            expected *= 60.0 / k;
        }
        assertClose(model.read("y60", 60).solve(), 1e-8, expected);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1, 1e2, 1e4, 1e8, 1e12})
    void denseOutputHoldsAtAnyStiffness(double rate) {
        double[] times =
                IntStream.rangeClosed(1, 2000).mapToDouble(k -> k / 100.0).toArray();
        Model model = new Model().parameter("k", rate).state("y", "2", "cos(t) - k*(y - 2 - sin(t))");
        assertClose(
                model.read("y", times).tolerance(1e-7).solve(),
                5e-7,
                Arrays.stream(times).map(t -> 2 + sin(t)).toArray());
    }

    @Test
    void aQuadratureIsControlledToo() {
        assertClose(new Model().state("y", "1", "cos(t^2)*2*t").read("y", 10).solve(), 1e-7, 1 + sin(100));
    }

    @Test
    void rootsAndFractionalPowersMayStartAndEndAtZero() {
        Model filling = new Model().parameter("n", 2.5).state("a", "0", "6*t^5").state("b", "0", "a^n + sqrt(a)");
        assertClose(filling.read("b", 1).solve(), 1e-8, 1.0 / 16 + 1.0 / 4);
        Model draining = new Model().state("a", "1", "-sqrt(a)").state("b", "0", "sqrt(a)");
        assertClose(draining.read("b", 1, 5).solve(), 1e-8, 0.75, 1);
    }

    @Test
    void aWholePowerKeepsItsNegativeBase() {
        Model model = new Model().parameter("n", 3).state("a", "0", "-1").state("b", "0", "a^n");
        assertClose(model.read("b", 2).solve(), 1e-8, -4);
    }

    @Test
    void needsNoStates() {
        assertThat(new Model()
                        .parameter("p", 2)
                        .define("d", "p*t")
                        .read("d + factorial(3)", 0, 4)
                        .solve())
                .containsExactly(6, 14);
    }

    @Test
    void outputsRoundAsTheirFormulasDo() {
        assertThat(new Model().parameter("p", 0.1).read("ceil(p*10 - 1)", 0).solve())
                .containsExactly(0);
    }

    @Test
    void definitionsMayBeChainedDeeplyInAnyOrder() {
        Model model = new Model().state("y", "d0", "-d5000").define("d0", "1").define("d1", "y");
        for (int k = 2; k <= 5000; k++) {
            model.define("d" + k, "(d" + (k - 1) + " + d" + (k - 1) + ")/2");
        }
        assertClose(model.read("y", 1).tolerance(1e-6).solve(), 1e-6, exp(-1));
    }

    @Test
    void statesThatNothingProducesAreLeftOut() {
        Model model = new Model()
                .state("a", "1", "-a - a*l")
                .state("l", "0", "c - a*l")
                .state("c", "0", "a*l - c")
                .state("d", "0", "a + c")
                .read("c + d", 1);
        assertThat(model.equations().names).containsExactly("a", "d");
        assertClose(model.solve(), 1e-8, 1 - exp(-1));
    }

    @Test
    void theStatedAccuracyCoversWhatAnOscillatorGathers() {
        Model model = new Model().state("x", "1", "v").state("v", "0", "-x").read("x", 200);
        OdeSimulator simulator = model.tolerance(1e-6).simulator();
        double x = simulator.solve(model.nominal())[0];
        assertThat(simulator.accuracy(0).at(x) / Math.abs(x - cos(200))).isBetween(1.0, 20.0);
    }

    @Test
    void theStatedAccuracyHoldsAndIsNotLoose() {
        Model model = Model.robertson()
                .read("A", 40)
                .read("B", 1e4)
                .read("A + B + C - 1", 40)
                .read("A - 0.7158", 40);
        double[] exact = model.tolerance(1e-12).solve();
        OdeSimulator simulator = model.tolerance(1e-6).simulator();
        double[] outputs = simulator.solve(model.nominal());
        for (int k = 0; k < outputs.length; k++) {
            assertThat(simulator.accuracy(k).at(outputs[k]))
                    .isBetween(Math.abs(outputs[k] - exact[k]), k == 1 ? 1e-11 : 1e-5);
        }
    }
}
