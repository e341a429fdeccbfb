package dev.quadrille.numerics.dense;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TallQrTest {
    @Property(tries = 20, seed = "1")
    void keepsTheLengthOfACombinationThatCancels(
            @ForAll @IntRange(min = 2, max = 40) int count, @ForAll @IntRange(min = 1, max = 15_000) int length) {
        RandomGenerator random = new SplittableRandom(length);
        double[][] vectors = new double[count][];
        Arrays.setAll(vectors, _ -> Vectors.gaussian(length, random));
        double[] weights = Vectors.gaussian(count, random);
        double[] small = Vectors.scale(Vectors.gaussian(length, random), 1e-10);
        weights[count - 1] = 0;
        vectors[count - 1] = Vectors.add(Vectors.combination(weights, vectors, length), 1, small);
        weights[count - 1] = -1;
        double[][] coordinates = TallQr.coordinates(vectors, () -> {});
        assertThat(Vectors.norm(Vectors.combination(weights, coordinates, coordinates[0].length)))
                .isCloseTo(Vectors.norm(small), within(1e-14 * Vectors.norm(vectors)));
        assertThat(Vectors.dots(coordinates, coordinates)[0])
                .containsExactly(Vectors.dots(vectors, count, vectors[0]), within(1e-12 * length));
    }
}
