package dev.quadrille.numerics.sparse;

import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A square matrix whose pattern is symmetric. Do not change its arrays.
 *
 * @param upper for each link of the pattern, the entry (start, end)
 * @param lower the entry (end, start); the same array as {@code upper} in a symmetric matrix
 */
public record SparseMatrix(Pattern pattern, double[] diagonal, double[] upper, double[] lower) {
    /** The links between nodes that some matrices share, with their ordering, which is found when first needed. */
    public static final class Pattern {
        final int[] starts;
        final int[] ends;
        final Graph graph;
        private @Nullable CholeskyPlan plan;

        /** The arguments are those of {@link Graph}, with every node free. */
        public Pattern(double[] x, double[] y, int[] starts, int[] ends) {
            this.starts = starts;
            this.ends = ends;
            BitSet all = new BitSet();
            all.set(0, x.length);
            graph = new Graph(x, y, starts, ends, all);
        }

        public int links() {
            return starts.length;
        }

        synchronized CholeskyPlan plan() {
            if (plan == null) {
                plan = new CholeskyPlan(graph);
            }
            return plan;
        }
    }

    @SuppressWarnings("ReferenceEquality") // a symmetric matrix holds one array for both
    public boolean symmetric() {
        return upper == lower;
    }

    /** A new array: the matrix, or its transpose, times x. */
    public double[] times(double[] x, boolean transposed) {
        double[] y = new double[diagonal.length];
        for (int i = 0; i < y.length; i++) {
            y[i] = diagonal[i] * x[i];
        }
        addLinks(x, y, transposed ? lower : upper, transposed ? upper : lower);
        return y;
    }

    private void addLinks(double[] x, double[] y, double[] forth, double[] back) {
        int[] starts = pattern.starts;
        int[] ends = pattern.ends;
        for (int link = 0; link < starts.length; link++) {
            int i = starts[link];
            int j = ends[link];
            y[i] = Math.fma(forth[link], x[j], y[i]);
            y[j] = Math.fma(back[link], x[i], y[j]);
        }
    }

    /** This matrix plus a multiple of another with its pattern. */
    public SparseMatrix plus(double multiple, SparseMatrix other) {
        double[] above = Vectors.add(upper.clone(), multiple, other.upper);
        return new SparseMatrix(
                pattern,
                Vectors.add(diagonal.clone(), multiple, other.diagonal),
                above,
                symmetric() && other.symmetric() ? above : Vectors.add(lower.clone(), multiple, other.lower));
    }

    /** Empty unless the matrix is symmetric and positive definite to working precision. */
    public Optional<SparseCholesky> cholesky() {
        if (!symmetric()) {
            return Optional.empty();
        }
        SparseCholesky cholesky = new SparseCholesky(pattern.plan());
        double[] ones = new double[diagonal.length];
        Arrays.fill(ones, 1);
        return cholesky.factor(times(ones, false), upper) ? Optional.of(cholesky) : Optional.empty();
    }
}
