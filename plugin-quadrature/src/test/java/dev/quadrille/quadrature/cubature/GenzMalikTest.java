package dev.quadrille.quadrature.cubature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class GenzMalikTest {
    @Property(seed = "1", tries = 200)
    void theRulesAreExactToTheirDegrees(
            @ForAll @IntRange(min = 1, max = 6) int dimension,
            @ForAll @IntRange(max = 7) int degree,
            @ForAll long seed) {
        int[] powers = new int[dimension];
        new SplittableRandom(seed).ints(degree, 0, dimension).forEach(j -> powers[j]++);
        ToDoubleFunction<GenzMalik.Node> monomial = node -> IntStream.range(0, dimension)
                .mapToDouble(j -> Math.pow(node.place()[j], powers[j]))
                .reduce(1, (a, b) -> a * b);
        double mean = Arrays.stream(powers)
                .mapToDouble(power -> power % 2 == 1 ? 0 : 1.0 / (power + 1))
                .reduce(1, (a, b) -> a * b);
        List<GenzMalik.Node> nodes = new GenzMalik(dimension).nodes();
        assertThat(nodes.stream()
                        .mapToDouble(node -> node.weight() * monomial.applyAsDouble(node))
                        .sum())
                .isCloseTo(mean, within(1e-14));
        if (degree <= 5) {
            assertThat(nodes.stream()
                            .mapToDouble(node -> node.excess() * monomial.applyAsDouble(node))
                            .sum())
                    .isCloseTo(0, within(1e-14));
        }
    }
}
