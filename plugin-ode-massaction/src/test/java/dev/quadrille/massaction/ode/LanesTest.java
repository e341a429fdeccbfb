package dev.quadrille.massaction.ode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.numerics.kernel.Tapes;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;

class LanesTest {
    private static final Model MODEL = new Model()
            .parameter("p", 0)
            .define("v", "10^(3*p)*a^1.5*exp(-300*p*t) + (t > p)*min(a, 0.4)")
            .state("a", "1", "b - v")
            .state("b", "0", "v - b")
            .read("b", 0.5, 0.501, 0.502, 3, Output.STEADY_STATE)
            .tolerance(1e-5);
    private static final OdeSimulator ALONE = MODEL.simulator(Tapes.PLAIN);
    private static final OdeSimulator TOGETHER = MODEL.simulator(Tapes.widest());

    @Property(tries = 4, seed = "1")
    void aPointsBitsDependOnThatPointAlone(
            @ForAll @Size(min = 3, max = 40) List<@DoubleRange(min = 0, max = 2) Double> values) {
        double[][] points = values.stream().map(p -> new double[] {p}).toArray(double[][]::new);
        assertThat(TOGETHER.solveAll(points))
                .isDeepEqualTo(Arrays.stream(points).map(ALONE::solve).toArray(double[][]::new));
    }
}
