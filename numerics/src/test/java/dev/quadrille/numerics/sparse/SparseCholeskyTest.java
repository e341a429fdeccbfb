package dev.quadrille.numerics.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.numerics.mesh.TriangleMesh;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseCholeskyTest {
    /** Random graphs are far from planar, and often in several pieces, with repeated links and coinciding nodes. */
    @Property(seed = "1", tries = 150)
    void solvesAnyDominantMatrix(
            @ForAll @IntRange(min = 2, max = 200) int nodes,
            @ForAll @IntRange(max = 500) int links,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] starts = random.ints(links, 0, nodes).toArray();
        int[] ends = Arrays.stream(starts)
                .map(i -> (i + random.nextInt(1, nodes)) % nodes)
                .toArray();
        BitSet free = new BitSet();
        IntStream.range(0, nodes).filter(_ -> random.nextInt(8) > 0).forEach(free::set);
        double[] x = random.ints(nodes, 0, 9).asDoubleStream().toArray();
        double[] y = random.doubles(nodes).toArray();
        double[] offDiagonal = random.doubles(links, -1, 1).toArray();
        double[] diagonal = random.doubles(nodes, 1, 2).toArray();
        double[] solution = random.doubles(nodes).toArray();
        double[] load = new double[nodes];
        double[] rowSums = new double[nodes];
        for (int link = 0; link < links; link++) {
            diagonal[starts[link]]++;
            diagonal[ends[link]]++;
            if (free.get(starts[link]) && free.get(ends[link])) {
                rowSums[starts[link]] += offDiagonal[link];
                rowSums[ends[link]] += offDiagonal[link];
                load[starts[link]] += offDiagonal[link] * solution[ends[link]];
                load[ends[link]] += offDiagonal[link] * solution[starts[link]];
            }
        }
        Arrays.setAll(load, i -> free.get(i) ? load[i] + diagonal[i] * solution[i] : solution[i]);
        Arrays.setAll(rowSums, i -> rowSums[i] + diagonal[i]);
        CholeskyPlan plan = new CholeskyPlan(new Graph(x, y, starts, ends, free));
        SparseCholesky fresh = new SparseCholesky(plan);
        SparseCholesky used = new SparseCholesky(plan);
        double[] again = load.clone();

        assertThat(used.factor(Arrays.stream(rowSums).map(_ -> -1).toArray(), offDiagonal))
                .isEqualTo(free.isEmpty());
        assertThat(used.factor(rowSums, offDiagonal)).isTrue();
        assertThat(fresh.factor(rowSums, offDiagonal)).isTrue();
        fresh.solve(load);
        used.solve(y.clone(), again);

        assertThat(load).containsExactly(solution, within(1e-13)).isEqualTo(again);
    }

    /** In the natural order the factor would hold 129 entries a node. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fillStaysLowEvenWhereTheMeshIsWoundUp(boolean wound) {
        TriangleMesh mesh = TriangleMesh.square(128);
        double[] x = new double[mesh.nodes()];
        double[] y = new double[mesh.nodes()];
        Arrays.setAll(x, i -> wound ? Math.exp(9 * mesh.x(i)) * Math.cos(40 * mesh.y(i)) : mesh.x(i));
        Arrays.setAll(y, i -> wound ? Math.exp(9 * mesh.x(i)) * Math.sin(40 * mesh.y(i)) : mesh.y(i));
        BitSet free = new BitSet();
        free.set(0, mesh.nodes());
        int[] starts = IntStream.range(0, mesh.edges()).map(mesh::start).toArray();
        int[] ends = IntStream.range(0, mesh.edges()).map(mesh::end).toArray();

        assertThat(new CholeskyPlan(new Graph(x, y, starts, ends, free)).factorLength)
                .isLessThan(60 * mesh.nodes());
    }
}
