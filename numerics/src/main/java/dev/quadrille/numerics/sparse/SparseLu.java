package dev.quadrille.numerics.sparse;

import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * A multifrontal block LU factorisation, on the ordering and analysis of the Cholesky factorisation. Rows are exchanged
 * only within a front's pivots, which suits matrices whose symmetric part is positive definite, or nearly. Immutable.
 */
public final class SparseLu {
    /**
     * Of a front [A B; C D], each with a row for each pivot, row after row.
     *
     * @param inverse A^-1
     * @param right -A^-1 B
     * @param left -(C A^-1)'
     */
    private record Panel(int[] nodes, int pivots, double[] inverse, double[] right, double[] left) {}

    private final List<Panel> panels;
    private final int mostRows;

    private SparseLu(List<Panel> panels, int mostRows) {
        this.panels = panels;
        this.mostRows = mostRows;
    }

    /** Empty if a pivot block is singular. */
    public static Optional<SparseLu> of(SparseMatrix matrix) {
        DenseFronts fronts = new DenseFronts(matrix.pattern());
        Deque<DenseFronts.Update> updates = new ArrayDeque<>();
        List<Panel> panels = new ArrayList<>();
        for (DenseFronts.Part part : fronts.parts) {
            double[][] front = fronts.assemble(part, matrix, updates);
            int p = part.pivots();
            int n = front.length;
            double[][] inverse = Matrices.invert(Matrices.block(front, 0, p, 0, p));
            double[] flatInverse = flat(inverse, p);
            if (!Double.isFinite(Arrays.stream(flatInverse).sum())) {
                return Optional.empty();
            }
            Matrices.scale(inverse, -1);
            double[][] below = Matrices.block(front, p, n, 0, p);
            double[][] right = Vectors.combinations(inverse, Matrices.block(front, 0, p, p, n), n - p);
            double[][] left = Vectors.combinations(Matrices.transpose(inverse, p), Matrices.transpose(below, p), n - p);
            updates.push(new DenseFronts.Update(
                    part, Vectors.addCombinations(Matrices.block(front, p, n, p, n), below, right)));
            panels.add(new Panel(part.nodes(), p, flatInverse, flat(right, n - p), flat(left, n - p)));
        }
        return Optional.of(new SparseLu(panels, matrix.pattern().plan().mostRows));
    }

    /** A new array: the inverse of the matrix, or of its transpose, times b. */
    public double[] solve(double[] b, boolean transposed) {
        double[] x = b.clone();
        double[] own = new double[mostRows];
        double[] other = new double[mostRows];
        for (Panel panel : panels) {
            eliminate(panel, transposed, x, own, other);
        }
        for (int k = panels.size() - 1; k >= 0; k--) {
            substitute(panels.get(k), transposed, x, own, other);
        }
        return x;
    }

    private static void eliminate(Panel panel, boolean transposed, double[] x, double[] own, double[] other) {
        int p = panel.pivots;
        int border = panel.nodes.length - p;
        gather(x, panel.nodes, 0, p, own);
        gather(x, panel.nodes, p, border, other);
        addTransposedProduct(transposed ? panel.right : panel.left, p, border, own, other);
        scatter(other, panel.nodes, p, border, x);
        Arrays.fill(other, 0, p, 0);
        if (transposed) {
            addTransposedProduct(panel.inverse, p, p, own, other);
        } else {
            addProduct(panel.inverse, p, p, own, other);
        }
        scatter(other, panel.nodes, 0, p, x);
    }

    private static void substitute(Panel panel, boolean transposed, double[] x, double[] own, double[] other) {
        int p = panel.pivots;
        int border = panel.nodes.length - p;
        gather(x, panel.nodes, 0, p, own);
        gather(x, panel.nodes, p, border, other);
        addProduct(transposed ? panel.left : panel.right, p, border, other, own);
        scatter(own, panel.nodes, 0, p, x);
    }

    private static void addProduct(double[] a, int rows, int columns, double[] x, double[] y) {
        int i = 0;
        for (; i + 4 <= rows; i += 4) {
            double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
            for (int j = 0, at = i * columns; j < columns; j++) {
                s0 = Math.fma(a[at + j], x[j], s0);
                s1 = Math.fma(a[at + columns + j], x[j], s1);
                s2 = Math.fma(a[at + 2 * columns + j], x[j], s2);
                s3 = Math.fma(a[at + 3 * columns + j], x[j], s3);
            }
            y[i] += s0;
            y[i + 1] += s1;
            y[i + 2] += s2;
            y[i + 3] += s3;
        }
        for (; i < rows; i++) {
            double sum = 0;
            for (int j = 0; j < columns; j++) {
                sum = Math.fma(a[i * columns + j], x[j], sum);
            }
            y[i] += sum;
        }
    }

    private static void addTransposedProduct(double[] a, int rows, int columns, double[] x, double[] y) {
        int i = 0;
        for (; i + 4 <= rows; i += 4) {
            double x0 = x[i], x1 = x[i + 1], x2 = x[i + 2], x3 = x[i + 3];
            for (int j = 0, at = i * columns; j < columns; j++) {
                double sum = Math.fma(a[at + columns + j], x1, Math.fma(a[at + j], x0, y[j]));
                y[j] = Math.fma(a[at + 3 * columns + j], x3, Math.fma(a[at + 2 * columns + j], x2, sum));
            }
        }
        for (; i < rows; i++) {
            double known = x[i];
            for (int j = 0; j < columns; j++) {
                y[j] = Math.fma(a[i * columns + j], known, y[j]);
            }
        }
    }

    private static void gather(double[] x, int[] nodes, int from, int count, double[] part) {
        for (int i = 0; i < count; i++) {
            part[i] = x[nodes[from + i]];
        }
    }

    private static void scatter(double[] part, int[] nodes, int from, int count, double[] x) {
        for (int i = 0; i < count; i++) {
            x[nodes[from + i]] = part[i];
        }
    }

    private static double[] flat(double[][] rows, int columns) {
        double[] flat = new double[rows.length * columns];
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(rows[i], 0, flat, i * columns, columns);
        }
        return flat;
    }
}
