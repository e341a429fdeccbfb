package dev.quadrille.convection;

import static java.lang.Math.PI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.testkit.ForwardModelContract;
import dev.quadrille.testkit.Setups;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvectionDiffusionTest extends ForwardModelContract {
    private static final List<Map<String, Object>> PROBES = List.of(
            Map.of("t", 0, "x", 0.3, "y", 0.4),
            Map.of("t", 0.45, "x", 0.8, "y", 0.1),
            Map.of("t", 1, "x", 1, "y", 1),
            Map.of("t", 0.6, "x", 0.5, "y", 0.5, "quantity", "source"));

    @Override
    public ForwardModel plugin() {
        return new ConvectionDiffusionModel();
    }

    @Override
    protected ModelSetup setup() {
        return Setups.model(windy("source", "supg"), PROBES, Interval.REAL_LINE);
    }

    private static Map<String, Object> windy(String unknown, String stabilisation) {
        return Map.of(
                "mesh",
                Map.of("square", 4),
                "steps",
                3,
                "diffusion",
                0.01,
                "wind",
                List.of("y", "1 - x"),
                "dirichlet",
                List.of("left"),
                "unknown",
                unknown,
                "stabilisation",
                stabilisation);
    }

    private LinearEvolution prepare(Map<String, ?> settings, List<? extends Map<String, ?>> probes) {
        return (LinearEvolution) plugin().prepare(Setups.model(settings, probes, Interval.REAL_LINE));
    }

    private static double[] nodal(LinearEvolution model, DoubleBinaryOperator field) {
        Domain domain = model.unknown().domain();
        return Arrays.stream(domain.freeNodes())
                .mapToDouble(node -> field.applyAsDouble(domain.x()[node], domain.y()[node]))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({"initial-state, supg", "initial-state, none", "source, supg", "source, none"})
    void obeysTheAdjointIdentity(String unknown, String stabilisation) {
        LinearEvolution model = prepare(windy(unknown, stabilisation), PROBES);
        RandomGenerator random = new SplittableRandom(1);
        double[] point = Vectors.gaussian(model.unknown().size(), random);
        double[] weights = Vectors.gaussian(PROBES.size(), random);
        assertThat(Vectors.dot(model.linearise(point).adjoint(weights), point))
                .isCloseTo(Vectors.dot(weights, model.solve(point)), within(1e-13));
    }

    /** exp(a x / (2 D)) sin(pi x) cos(pi y) decays at the rate a^2 / (4 D) + 2 pi^2 D. */
    @ParameterizedTest
    @CsvSource({"0, supg", "1, supg", "1, none"})
    void convergesWithOrderTwoInSpaceAndOneInTime(double wind, String stabilisation) {
        double[] errors = new double[2];
        for (int level = 0; level < 2; level++) {
            int squares = 12 << level;
            LinearEvolution model = prepare(
                    Map.of(
                            "mesh",
                            Map.of("square", squares),
                            "steps",
                            squares * squares / 4,
                            "end-time",
                            0.2,
                            "diffusion",
                            0.25,
                            "wind",
                            List.of(wind, 0),
                            "dirichlet",
                            List.of("left", "right"),
                            "stabilisation",
                            stabilisation),
                    List.of(Map.of("t", 0.2, "x", 0.5, "y", 0.25)));
            DoubleBinaryOperator mode = (x, y) -> Math.exp(2 * wind * x) * Math.sin(PI * x) * Math.cos(PI * y);
            double exact = mode.applyAsDouble(0.5, 0.25) * Math.exp(-0.2 * (wind * wind + PI * PI / 2));
            errors[level] = model.solve(nodal(model, mode))[0] / exact - 1;
        }
        assertThat(errors[0] / errors[1]).isCloseTo(4, within(0.3));
        assertThat(Math.abs(errors[1])).isLessThan(5e-3);
    }

    /** With f = 1 and wind 1 the steady state has slope 1, up to a thin layer at the outflow. */
    @Test
    void upwindingRemovesTheWigglesBeforeALayer() {
        List<Map<String, Double>> line = IntStream.range(1, 12)
                .mapToObj(i -> Map.of("t", 200.0, "x", i / 16.0, "y", 0.5))
                .toList();
        ToDoubleFunction<String> error = stabilisation -> {
            LinearEvolution model = prepare(
                    Map.of(
                            "mesh",
                            Map.of("square", 16),
                            "steps",
                            20,
                            "end-time",
                            200,
                            "diffusion",
                            1e-3,
                            "wind",
                            List.of(1, 0),
                            "dirichlet",
                            List.of("left", "right"),
                            "unknown",
                            "source",
                            "stabilisation",
                            stabilisation),
                    line);
            double[] ones = new double[model.unknown().size()];
            Arrays.fill(ones, 1);
            double[] outputs = model.solve(ones);
            return IntStream.range(0, 10)
                    .mapToDouble(i -> Math.abs(16 * (outputs[i + 1] - outputs[i]) - 1))
                    .max()
                    .orElseThrow();
        };
        assertThat(error.applyAsDouble("supg")).isLessThan(0.01);
        assertThat(error.applyAsDouble("none")).isGreaterThan(1);
    }

    @Test
    void namesWhatIsWrong() {
        Map<String, Object> mesh = Map.of("square", 3);
        refuse(Map.of("mesh", mesh, "steps", 2, "dirichlet", List.of("lft")), List.of(), "did you mean left?");
        refuse(Map.of("mesh", mesh, "steps", 2, "wind", List.of(1)), List.of(), "give two");
        refuse(Map.of("mesh", mesh, "steps", 2, "wind", List.of("log(x - 2)", 0)), List.of(), "finite");
        refuse(Map.of("mesh", mesh, "steps", 2, "snapshots", List.of(2)), List.of(), "end-time");
        refuse(Map.of("mesh", Map.of("square", 1), "steps", 2), List.of(), "refine");
        refuse(Map.of("mesh", mesh, "steps", 2), List.of(Map.of("t", 1, "x", 1.5, "y", 0)), "outside the mesh");
        refuse(Map.of("mesh", mesh, "steps", 2), List.of(Map.of("t", -0.1, "x", 0.5, "y", 0)), "from 0 to end-time");
    }

    private void refuse(Map<String, ?> settings, List<? extends Map<String, ?>> probes, String words) {
        assertThatThrownBy(() -> prepare(settings, probes))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }
}
