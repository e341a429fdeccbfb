package dev.quadrille.massaction.ode;

import static dev.quadrille.massaction.ode.Model.assertClose;
import static java.lang.Math.PI;
import static java.lang.Math.exp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SwitchesTest {
    private static double[] integral(String rate, double end) {
        return new Model()
                .parameter("p", 50)
                .state("y", "0", rate)
                .read("y", end)
                .solve();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "between(t, p, p + 2^-30) * 2^30; 1",
                "if(and(t > p, t <= p + 2^-20), 2^20, 0); 1",
                "abs(t - p) < 2^-12; 0.00048828125",
                "(t - p)^2 < 2^-24; 0.00048828125",
                "mod(t, 10) < 2^-10; 0.009765625",
                "mod(t, 0.1); 5",
                "floor(t/10) == 7; 10",
                "floor(t); 4950",
                "ceil(t/p); 150",
                "max(0, 1 - 1000*abs(t - p)); 0.001",
                "t > 0; 100",
                "p*t > 0; 100",
                "1 + (t == p); 100",
                "if(t < 4, sqrt(4 - t), 0); 5.333333333333333",
                "1 + (t/(1 + t) < t/(1 + t)); 100",
                "(t >= p) * (t - p)^7 / p^8; 0.125",
                "tanh(1e4*(t - p)) - tanh(1e4*(t - p - 0.01)); 0.02"
            })
    void noPulseIsMissed(String rate, double expected) {
        assertClose(integral(rate, 100), 1e-7, expected);
    }

    @Test
    void nearTheCrestsOfASine() {
        assertClose(integral("sin(t) > 0.999999", 20 * PI), 1e-7, 20 * Math.acos(0.999999));
    }

    @ParameterizedTest
    @ValueSource(strings = {"exp(-(t - p)^2/1e-6)", "exp(-(t - p)*(t - p)*1e6)", "exp(-((mod(t, 70) - p)/1e-3)^2)"})
    void norIsASmoothOne(String rate) {
        assertClose(integral(rate, 100), 1e-7, 1e-3 * Math.sqrt(PI));
    }

    @Test
    void aFastTransientMayFollowALateSwitch() {
        Model model = new Model().state("y", "0", "1e13*((t >= 1e5) - y)").read("y", 1e5 + 1);
        assertClose(model.solve(), 1e-8, 1);
    }

    @Test
    void anOutputAtASwitchSeesTheFormulaAsWritten() {
        Model model =
                new Model().state("y", "0", "t >= 1").read("y + (t >= 1)", 1).read("y + (t > 1)", 1, 2);
        assertClose(model.solve(), 1e-12, 1, 0, 2);
    }

    @Test
    void aStateMaySwitchARate() {
        Model model = new Model()
                .state("a", "1", "if(a > 0.5, -a, -3*a)")
                .state("b", "0", "a < 0.5")
                .state("c", "0", "between(a, 0.7, 0.7001)")
                .state("d", "1", "min(a, 0.8)");
        double late = 2 - Math.log(2);
        double last = 0.5 * exp(-3 * late);
        assertClose(
                model.read("a", 2).read("b", 2).read("d", 2).solve(),
                1e-7,
                last,
                late,
                1 - 0.8 * Math.log(0.8) + 0.3 + (0.5 - last) / 3);
        assertThat(model.read("c", 2).solve()[3]).isCloseTo(Math.log(0.7001 / 0.7), within(1e-10));
    }

    @Test
    void aStoreMayRunOut() {
        Model model = new Model().state("s", "1", "if(s > 0, -0.3, 0)").state("p", "0", "if(s > 0, 0.3 + 0*log(s), 0)");
        assertClose(model.read("p", 1, 10).solve(), 1e-8, 0.3, 1);
    }

    @Test
    void stairsInAState() {
        assertClose(new Model().state("y", "1", "floor(y)").read("y", 2).solve(), 1e-8, 4 + 4 * (2 - 11.0 / 6));
    }

    @Test
    void aClockStateMayDriveAPulse() {
        Model model = new Model().state("x", "0", "1").state("y", "0", "sin(x) > 0.99");
        assertClose(model.read("y", 20 * PI).solve(), 1e-7, 20 * Math.acos(0.99));
    }
}
