package dev.quadrille.numerics.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TwinsTest {
    @Test
    void theVectorKernelsAreThere() {
        assertThat(Sweeps.widest()).isInstanceOf(VectorSweeps.class);
        assertThat(Combiner.widest()).isInstanceOf(VectorCombiner.class);
    }

    /** Runs every kernel once on the given lanes' random data; gives each lane's results. */
    private static double[][] exercise(Sweeps sweeps, int cells, long seed, int firstLane) {
        int lanes = sweeps.lanes();
        double[][] arrays = new double[6][(cells + 1) * lanes];
        double[] weights = new double[3 * lanes];
        for (int lane = 0; lane < lanes; lane++) {
            SplittableRandom random = new SplittableRandom(seed + firstLane + lane);
            for (int i = 0; i < cells; i++) {
                arrays[0][i * lanes + lane] = Math.exp(random.nextDouble(-9, 9));
                for (int a = 1; a < 4 && i > 0; a++) {
                    arrays[a][i * lanes + lane] = random.nextDouble(-1, 1);
                }
            }
            for (int w = 0; w < 3; w++) {
                weights[w * lanes + lane] = random.nextDouble();
            }
        }
        double[] squares = new double[lanes];
        double[] energies = new double[lanes];
        sweeps.factor(cells, arrays[0], 3.3, arrays[4], arrays[5]);
        sweeps.eliminate(
                cells,
                arrays[4],
                arrays[1],
                new SplittableRandom(seed).doubles(cells + 1).toArray());
        sweeps.recur(cells, arrays[4], weights, arrays[1], arrays[2], arrays[3], squares);
        sweeps.substitute(cells, arrays[4], arrays[5], arrays[1], energies);
        double[] all = Stream.of(arrays[1], arrays[3], squares, energies)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        return IntStream.range(0, lanes)
                .mapToObj(lane -> IntStream.range(0, all.length / lanes)
                        .mapToDouble(i -> all[i * lanes + lane])
                        .toArray())
                .toArray(double[][]::new);
    }

    @Property(tries = 100, seed = "1")
    void sweepsAgreeBitForBit(@ForAll @IntRange(min = 2, max = 200) int cells, @ForAll int seed) {
        double[][] together = exercise(Sweeps.widest(), cells, seed, 0);
        for (int lane = 0; lane < together.length; lane++) {
            assertThat(together[lane]).isEqualTo(exercise(Sweeps.PLAIN, cells, seed, lane)[0]);
        }
    }

    @Property(tries = 100, seed = "1")
    void combinersAgreeBitForBit(
            @ForAll @IntRange(max = 70) int count,
            @ForAll @IntRange(max = 20) int from,
            @ForAll @IntRange(min = 20, max = 99) int to) {
        SplittableRandom random = new SplittableRandom(count);
        double[][] rows = new double[70][];
        Arrays.setAll(rows, _ -> random.doubles(99, -1, 1).toArray());
        double[][] plain = new double[Combiner.SUMS][99];
        double[][] vector = new double[Combiner.SUMS][99];
        Combiner.PLAIN.add(plain, rows, rows, count, from, to);
        Combiner.widest().add(vector, rows, rows, count, from, to);
        assertThat(vector).isDeepEqualTo(plain);
    }

    @Test
    void aRunChangesKernelOnlyAfterEnoughWorkAndForTheBetter() {
        Map<String, Double> times = new HashMap<>(Map.of("plain", 1.0, "vector", 0.5));
        WarmUp<String> choice = new WarmUp<>("plain", "vector", times::get);
        choice.worked(1_000_000);
        assertThat(choice.current()).isEqualTo("plain");
        times.put("vector", 100.0);
        choice.worked(200_000_000);
        assertThat(choice.current()).isEqualTo("plain");
        times.put("vector", 0.5);
        choice.worked(10_000_000);
        assertThat(choice.current()).isEqualTo("vector");
    }

    @Test
    void warmingUpKeepsTheBits() {
        WarmUp<Sweeps> sweeps = Sweeps.warmUp();
        WarmUp<Combiner> combiner = Combiner.warmUp();
        sweeps.worked(600_000_000);
        combiner.worked(200_000_000);
        assertThat(exercise(sweeps.current(), 50, 7, 0)[0]).isEqualTo(exercise(Sweeps.PLAIN, 50, 7, 0)[0]);
        double[][] sums = new double[Combiner.SUMS][1];
        combiner.current().add(sums, new double[][] {{2}}, new double[][] {{1}, {2}, {3}, {4}}, 1, 0, 1);
        assertThat(sums).isDeepEqualTo(new double[][] {{2}, {4}, {6}, {8}});
    }
}
