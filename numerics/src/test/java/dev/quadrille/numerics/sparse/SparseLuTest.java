package dev.quadrille.numerics.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.model.Domain;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.mesh.Assembly;
import dev.quadrille.numerics.mesh.TriangleMesh;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SparseLuTest {
    @Property(tries = 30, seed = "1")
    void solvesWithTheMatrixAndItsTranspose(@ForAll @IntRange(min = 1, max = 20) int squares, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Mesh mesh = TriangleMesh.square(squares).shape(Mesh.Location.NODES);
        // Holes cut the mesh into pieces, which leaves some separators empty.
        int[] free = IntStream.range(0, mesh.size())
                .filter(node -> node == 0 || random.nextInt(3) > 0)
                .toArray();
        Assembly assembly = new Assembly(new Domain(mesh, free));
        SparseMatrix skew = assembly.matrix(false, (_, entries) -> {
            entries[0][1] = 5 * random.nextGaussian();
            entries[1][0] = -entries[0][1];
        });
        SparseMatrix matrix = assembly.stiffness(1).plus(30, assembly.mass()).plus(1, skew);
        SparseLu lu = SparseLu.of(matrix).orElseThrow();
        double[] x = Vectors.gaussian(free.length, random);
        for (boolean transposed : new boolean[] {false, true}) {
            assertThat(lu.solve(matrix.times(x, transposed), transposed)).containsExactly(x, within(1e-11));
        }

        SparseMatrix mass = assembly.mass();
        SparseMatrix symmetric = assembly.stiffness(0.1).plus(1, mass);
        int node = random.nextInt(free.length);
        double[] column = new double[free.length];
        column[node] = 1;
        symmetric.cholesky().orElseThrow().solve(column);
        assertThat(SelectedInverse.sandwichDiagonal(symmetric, mass)[node]
                        / Vectors.dot(column, mass.times(column, false)))
                .isCloseTo(1, within(1e-11));
    }

    @Test
    void reportsASingularMatrix() {
        assertThat(SparseLu.of(new Assembly(new Domain(Mesh.unitInterval(4, Mesh.Location.NODES))).stiffness(1)))
                .isEmpty();
    }
}
