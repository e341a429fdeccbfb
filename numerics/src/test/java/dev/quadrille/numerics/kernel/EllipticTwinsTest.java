package dev.quadrille.numerics.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The vector kernels of the elliptic solvers give the plain ones' bits. */
class EllipticTwinsTest {
    @Property(seed = "1", tries = 60)
    void tiles(@ForAll @IntRange(max = 12) int depth, @ForAll @IntRange(min = 1, max = 5) int count) {
        double[] strips = new SplittableRandom(depth)
                .doubles(48L * count + Tiles.MARGIN, -1, 1)
                .toArray();
        Function<Tiles, double[]> result = tiles -> {
            double[] c = new SplittableRandom(count).doubles(20L * count, -1, 1).toArray();
            tiles.subtractProducts(c, 1, 20, strips, 0, 48, depth, count);
            tiles.divide(c, 1, 20, count);
            return c;
        };

        assertThat(result.apply(new VectorTiles())).isEqualTo(result.apply(Tiles.PLAIN));
        assertThat(result.apply(new WideTiles())).isEqualTo(result.apply(Tiles.PLAIN));
    }

    @Property(seed = "1", tries = 60)
    void exponentials(@ForAll @IntRange(max = 100) int length, @ForAll @IntRange(min = 1, max = 800) int largest) {
        double[] plain =
                new SplittableRandom(length).doubles(length, -largest, largest).toArray();
        double[] vector = plain.clone();
        Exponentials.PLAIN.exp(plain);
        Exponentials.widest().exp(vector);

        assertThat(vector).isEqualTo(plain);
    }

    @Property(seed = "1", tries = 60)
    void weightedSums(@ForAll @IntRange(max = 9) int from, @ForAll @IntRange(max = 10) int blocks) {
        SplittableRandom random = new SplittableRandom(blocks);
        double[] r = random.doubles(99).toArray();
        double[] a = random.doubles(99).toArray();
        double[] b = random.doubles(99).toArray();
        double[] plain = new double[3 * WeightedSums.PARTS];
        double[] vector = plain.clone();
        WeightedSums.PLAIN.sum(r, a, b, from, from + blocks * WeightedSums.PARTS, plain);
        WeightedSums.widest().sum(r, a, b, from, from + blocks * WeightedSums.PARTS, vector);

        assertThat(vector).isEqualTo(plain);
    }
}
