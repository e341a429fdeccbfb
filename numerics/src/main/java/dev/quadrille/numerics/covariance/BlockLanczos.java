package dev.quadrille.numerics.covariance;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.RawStore;

/** The largest eigenpairs of a symmetric operator, by block Lanczos with full reorthogonalisation. */
final class BlockLanczos {
    private static final int FIRST_WIDTH = 4;

    /** The residual that is small enough, as a share of the largest eigenvalue. */
    private static final double TOLERANCE = 1e-11;

    private final UnaryOperator<double[][]> operator;
    private final int size;
    private final int width;
    private final RandomGenerator random = new SplittableRandom(1);
    private final Basis basis = new Basis();
    private final List<double[]> images = new ArrayList<>();
    /** The operator in the basis: its lower triangle, by rows. */
    private final List<double[]> projected = new ArrayList<>();

    private BlockLanczos(UnaryOperator<double[][]> operator, int size, int width) {
        this.operator = operator;
        this.size = size;
        this.width = width;
    }

    /**
     * The wanted pairs and a few more, so that a repeated eigenvalue at the cut is whole. Where the spectrum is so flat
     * that they converge slowly, it gives the best pairs in a basis of limited size, which hold nearly as much.
     *
     * @param operator applied to several vectors at once
     */
    static Eigenpairs largest(UnaryOperator<double[][]> operator, int size, int wanted) {
        for (int width = FIRST_WIDTH; ; width *= 2) {
            Eigenpairs pairs = new BlockLanczos(operator, size, width).converge(Math.min(size, wanted + width));
            if (!mayHideRepeats(pairs, wanted, width)) {
                return pairs;
            }
        }
    }

    /** A block finds no more copies of an eigenvalue than it has vectors. */
    private static boolean mayHideRepeats(Eigenpairs pairs, int wanted, int width) {
        int last = Math.min(wanted, pairs.rank());
        return IntStream.range(0, last)
                .anyMatch(j -> pairs.endOfRepeats(j) - j >= width && pairs.endOfRepeats(j) < last);
    }

    private Eigenpairs converge(int count) {
        int limit = Math.min(size, 3 * count + 600);
        for (int target = 2 * count + 8 * width; ; target += target / 3) {
            while (basis.size() < Math.min(limit, target)) {
                extend();
            }
            Eigenpairs small = projectedPairs(count);
            Eigenpairs pairs =
                    new Eigenpairs(small.values(), Vectors.combinations(small.vectors(), basis.vectors(), size));
            if (basis.size() >= limit
                    || hasConverged(
                            pairs, Vectors.combinations(small.vectors(), images.toArray(double[][]::new), size))) {
                return pairs;
            }
        }
    }

    private static boolean hasConverged(Eigenpairs pairs, double[][] images) {
        return IntStream.range(0, images.length)
                .mapToObj(j -> Vectors.add(images[j], -pairs.values()[j], pairs.vectors()[j]))
                .allMatch(residual -> Vectors.norm(residual) <= TOLERANCE * pairs.values()[0]);
    }

    private void extend() {
        int first = basis.size();
        for (int k = first; k < Math.min(size, first + width); k++) {
            double[] vector = k < width ? randomVector() : images.get(k - width).clone();
            // Where the basis holds the image already, a random direction takes its place.
            for (; basis.size() == k; vector = randomVector()) {
                basis.include(vector, Eigenpairs.NOISE * Vectors.norm(vector));
            }
        }
        double[][] vectors = basis.vectors();
        for (double[] image : operator.apply(Arrays.copyOfRange(vectors, first, vectors.length))) {
            images.add(image);
            projected.add(Vectors.dots(vectors, images.size(), image));
        }
    }

    private double[] randomVector() {
        return random.doubles(size, -1, 1).toArray();
    }

    private Eigenpairs projectedPairs(int count) {
        int n = basis.size();
        double[][] matrix = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] = projected.get(i)[j];
                matrix[j][i] = matrix[i][j];
            }
        }
        Eigenvalue<Double> decomposition = Eigenvalue.R064.make(n, true);
        if (!decomposition.decompose(RawStore.wrap(matrix))) {
            throw new ArithmeticException("the eigenvalues of a covariance did not converge");
        }
        double[] values = decomposition.getD().sliceDiagonal().toRawCopy1D();
        MatrixStore<Double> vectors = decomposition.getV();
        List<Integer> order = IntStream.range(0, n)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -values[k]))
                .limit(count)
                .toList();
        return new Eigenpairs(
                order.stream().mapToDouble(k -> values[k]).toArray(),
                order.stream().map(k -> vectors.sliceColumn(k).toRawCopy1D()).toArray(double[][]::new));
    }
}
