package dev.quadrille.parabolic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.kernel.Sweeps;
import dev.quadrille.testkit.ForwardModelContract;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParabolicModelTest extends ForwardModelContract {
    private static final Map<String, ?> CONSTANT = Map.of("mean", 0.7);
    private static final Study MAIN = new Study(2048, 2048, 1, "100*t*x", "0", Study.BLOCKS);
    private static final double[] MAIN_POINT = {
        -0.79, -0.5, 0.57, 0.16, -0.77, -0.13, -0.04, -0.65, 0.45, -0.73, -0.21, 0.03, -0.13, 0.16, 0.45, 0.87, -0.41,
        0.28, 0.37, -0.39, -0.95, 0.9, -0.38, -0.35, 0.74, 0.16, -0.05, 0.52, -0.89, 0.39, -0.24, -0.78, 0.3, 0.82,
        -0.56, 0.25, -0.38, 0.46, 0.42, -0.53, 0.63, 0.3, 0.35, 0.61, -0.14, 0.49, 0.72, -0.76, 0.66, -0.2, -0.04,
        -0.67, 0.38, -0.4, 0.71, -0.43, 0.12, -0.19, 0.21, -0.58, -0.61, 0.47, 0.48, 0.13
    };
    private static final double[][] MAIN_PROBES = {{0.5, 0.25}, {0.5, 0.5}, {0.5, 0.75}, {1, 0.5}, {0.25, 0.0625}};

    @Override
    public ForwardModel plugin() {
        return new ParabolicModel();
    }

    @Override
    protected ModelSetup setup() {
        return new Study(256, 256, 1, "100*t*x", "x < 0.5", Study.BLOCKS).setup(MAIN_PROBES);
    }

    @Test
    void matchesTheReferenceOnTheFineGrid() {
        ParabolicSimulator simulator = MAIN.prepare(MAIN_PROBES);
        double[] expected = {
            1.6589850339847159, 2.560636207068699, 2.2899320138060313, 5.838495301931749, 0.2207270003248052
        };
        assertThat(simulator.isLowRank()).isTrue();
        assertThat(simulator.solve(MAIN_POINT)).containsExactly(expected, within(5e-13));
    }

    @Test
    void matchesTheReferenceOnTheCoarseGrid() {
        Study study = new Study(
                12,
                7,
                0.7,
                "50*sin(6*t*x) + 10*exp(-40*(x-t)^2)",
                "4*x*(1-x) + sin(3*pi*x)",
                Map.of("terms", 6, "mean", "1 + x/2", "mode", "0.5/j^2 * sin(j*pi*x)"));
        double[][] probes = {{0.03, 0.3}, {0.25, 0.55}, {0.7, 0.97}, {0, 0.4}, {0.66, 0.04}};
        double[] expected = {
            1.0889030967086493, 2.3726532896426047, 0.19202488640707333, 0.38987013060631703, 0.5583568628090173
        };
        assertThat(study.prepare(probes).solve(new double[] {0.84, 0.02, 0.9, -0.8, 0.2, -0.23}))
                .containsExactly(expected, within(1e-13));
    }

    @Test
    void equalsExtendedPrecisionAtEveryStep() {
        double[] shares =
                IntStream.rangeClosed(0, 2048).mapToDouble(n -> n / 2048.0).toArray();
        double[][] probes = MAIN.probes(shares, 1 / 64.0, 0.25, 0.5, 0.999);
        ParabolicSimulator simulator = MAIN.prepare(probes);
        assertThat(simulator.isLowRank()).isTrue();
        double[] values = simulator.solve(MAIN_POINT);
        double[][] states = ExactStepping.states(MAIN, MAIN_POINT);
        for (int p = 0; p < probes.length; p++) {
            double exact = ExactStepping.at(MAIN, states, probes[p]);
            assertThat(values[p]).isCloseTo(exact, within(1e-11 * exact));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"100*t*x", "abs(x - t)"})
    void givesTheWholeSolutionOnAGridOfProbes(String source) {
        Study study = new Study(384, 2048, 1, source, "x * (1 - x)", Study.BLOCKS);
        double[] shares =
                IntStream.rangeClosed(0, 256).mapToDouble(n -> n / 256.0).toArray();
        double[][] probes = study.probes(shares, shares);
        Simulator simulator = study.prepare(probes);
        double[] values = simulator.solve(MAIN_POINT);
        double[][] states = ExactStepping.states(study, MAIN_POINT);
        assertThat(IntStream.range(0, probes.length)
                        .filter(p -> !(Math.abs(values[p] - ExactStepping.at(study, states, probes[p]))
                                <= simulator.accuracy(p).at(values[p]))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "100*t*x, 1",
        "'if(t < 0.5, x, -t*cos(30*x)) / (1 + x)', 2",
        "(t + x) * (1 + t) + x, 2",
        "exp(x - t), 1",
        "sin(3*x - t), 2",
        "'between(x, t/2, t/2 + 0.1)', 0"
    })
    void findsTheRankOfASource(String source, int rank) {
        Settings settings =
                new Study(300, 300, 1, source, "0", CONSTANT).setup().settings();
        assertThat(new Forcing(new Grid(300, 300, 1, false), 300, settings)
                        .products()
                        .map(List::size))
                .isEqualTo(rank > 0 ? Optional.of(rank) : Optional.empty());
    }

    @Test
    void isSmoothInTheParameters() {
        ParabolicSimulator simulator = MAIN.prepare(MAIN_PROBES);
        double[][] points = new double[200][];
        for (int k = 0; k < points.length; k++) {
            points[k] = MAIN_POINT.clone();
            points[k][0] += k * 0x1p-30;
        }
        double[][] g = simulator.solveAll(points);
        for (int k = 2; k < g.length; k++) {
            for (int p = 0; p < MAIN_PROBES.length; p++) {
                assertThat(g[k][p] - 2 * g[k - 1][p] + g[k - 2][p]).isCloseTo(0, within(2e-13 * g[k][p]));
            }
        }
    }

    /** The error against q = exp(-t) sin(pi x). */
    private static double error(int cells, int steps) {
        Study study = new Study(cells, steps, 1, "(0.7*pi^2 - 1) * exp(-t) * sin(pi*x)", "sin(pi*x)", CONSTANT);
        return study.prepare(new double[] {1, 0.5}).solve(new double[0])[0] - Math.exp(-1);
    }

    @Test
    void convergesAtFirstOrderInTimeAndSecondInSpace() {
        assertThat(error(4096, 100) / error(4096, 200)).isCloseTo(2, within(0.02));
        assertThat(error(16, 1 << 22) / error(32, 1 << 22)).isCloseTo(4, within(0.05));
    }

    @ParameterizedTest
    @CsvSource({"2, 1", "2, 5000", "3, 40", "2048, 2048", "1048576, 64", "64, 4194304"})
    void dampsASineAsTheDiscreteEquationsDo(int cells, int steps) {
        double x = Math.floor(cells / 2.0) / cells;
        double half = Math.pow(Math.sin(Math.PI / (2 * cells)), 2);
        double rate = 0.7 * 4 * half * cells * cells / (1 - 2 * half / 3);
        double exact = Math.sin(Math.PI * x) * Math.exp(-steps * Math.log1p(rate * 0.25 / steps));
        Simulator simulator = new Study(cells, steps, 0.25, "0", "sin(pi*x)", CONSTANT).prepare(new double[] {0.25, x});
        assertThat(simulator.solve(new double[0])[0])
                .isCloseTo(exact, within(simulator.accuracy(0).at(exact)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"100*t*x", "sin(6*t*x)", "abs(x - t)"})
    void givesTheSameBitsInAnyLaneAndKernel(String source) {
        // Contrasts so different that the lanes stop at different ranks, and some must take the steps.
        Map<String, ?> wild = Map.of("terms", 2, "mode", "if(j == 1, 14, 5*sin(9*x))", "mean", 7, "log", true);
        Study study = new Study(150, 400, 1, source, "x < 0.4", wild);
        ParabolicSimulator simulator = study.prepare(study.probes(new double[] {0, 0.3, 1}, 0.2, 0.71));
        Sweeps widest = Sweeps.widest();
        SplittableRandom random = new SplittableRandom(3);
        for (int count : new int[] {widest.lanes(), 1 + widest.lanes() / 2}) {
            double[][] points = new double[count][];
            Arrays.setAll(points, _ -> random.doubles(2, -1.5, 1).toArray());
            double[][] together = simulator.solveWith(widest, points, false);
            for (int lane = 0; lane < count; lane++) {
                assertThat(together[lane]).containsExactly(simulator.solve(points[lane]));
            }
        }
    }

    @Test
    void givesZeroWithoutForcingAndAtTheEnds() {
        assertThat(new Study(64, 64, 1, "0", "0", CONSTANT).prepare(MAIN_PROBES).solve(new double[0]))
                .containsOnly(0);
        Study study = new Study(64, 64, 1, "1", "1", CONSTANT);
        assertThat(study.prepare(study.probes(new double[] {0, 1}, 0, 1)).solve(new double[0]))
                .containsOnly(0);
        assertThat(study.prepare(new double[] {0, 0.5}).solve(new double[0])).containsExactly(1);
        assertThat(study.prepare().solve(new double[0])).isEmpty();
    }

    @Test
    void refusesBadInput() {
        assertRefused(MAIN, new double[] {0.5, 1.75}, "x is 1.75");
        assertRefused(MAIN, new double[] {1.01, 0.5}, "t is 1.01");
        double[] probe = {1, 0.5};
        assertRefused(new Study(2_000_000_000, 8, 1, "1", "0", CONSTANT), probe, "cells is");
        assertRefused(new Study(8, 8, 1e-200, "1", "0", CONSTANT), probe, "end-time is");
        assertRefused(new Study(8, 8, 1, "x/(t-0.5)", "0", CONSTANT), probe, "source is Infinity at t = 0.5");
        assertRefused(new Study(8, 8, 1, "1", "1/(x-0.5)", CONSTANT), probe, "initial is Infinity at x = 0.5");
        assertRefused(new Study(1 << 16, 1 << 16, 1, "sin(t*x)", "0", CONSTANT), probe, "g(t) * h(x)");
        assertRefused(new Study(8, 8, 1, "1", "0", Map.of("terms", 1, "mean", 1, "mode", 1.4)), probe, "coefficient");
    }

    private static void assertRefused(Study study, double[] probe, String words) {
        assertThatThrownBy(() -> study.prepare(probe))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }

    @Test
    void failsASolveWhoseCoefficientOverflows() {
        Study study = new Study(8, 8, 1, "1", "0", Map.of("terms", 1, "mode", 1000, "log", true));
        Simulator simulator = study.prepare(new double[] {1, 0.5});
        assertThatThrownBy(() -> simulator.solve(new double[] {1}))
                .isInstanceOf(SolveException.class)
                .hasMessageContaining("coefficient is Infinity");
    }
}
