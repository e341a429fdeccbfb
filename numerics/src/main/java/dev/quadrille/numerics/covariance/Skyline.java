package dev.quadrille.numerics.covariance;

import java.util.Arrays;

/** A lower triangle stored by rows, each from its first non-zero column: a symmetric matrix, and then its factor L. */
final class Skyline {
    /** Raises the diagonal by this share, so that a singular matrix has a factor too. */
    private static final double LIFT = 1e-12;

    private final int[] firstColumns;
    private final double[][] rows;

    Skyline(int[] firstColumns) {
        this.firstColumns = firstColumns;
        rows = new double[firstColumns.length][];
        Arrays.setAll(rows, row -> new double[row + 1 - firstColumns[row]]);
    }

    void add(int row, int column, double value) {
        rows[row][column - firstColumns[row]] += value;
    }

    /** Replaces a positive semidefinite matrix by its Cholesky factor. */
    Skyline factor() {
        for (int i = 0; i < rows.length; i++) {
            double[] row = rows[i];
            int first = firstColumns[i];
            double lift = LIFT * row[i - first];
            for (int j = first; j <= i; j++) {
                int from = Math.max(first, firstColumns[j]);
                double rest = row[j - first] - dot(row, from - first, rows[j], from - firstColumns[j], j - from);
                double pivot = rows[j][j - firstColumns[j]];
                if (j == i) {
                    row[j - first] = Math.sqrt(Math.max(rest, 0) + lift);
                } else {
                    row[j - first] = pivot == 0 ? 0 : rest / pivot;
                }
            }
        }
        return this;
    }

    /** L v. */
    double[] times(double[] vector) {
        double[] product = new double[rows.length];
        Arrays.setAll(product, i -> dot(rows[i], 0, vector, firstColumns[i], rows[i].length));
        return product;
    }

    private static double dot(double[] a, int fromA, double[] b, int fromB, int length) {
        double sum = 0;
        for (int k = 0; k < length; k++) {
            sum += a[fromA + k] * b[fromB + k];
        }
        return sum;
    }

    /** L' v. */
    double[] transposedTimes(double[] vector) {
        double[] product = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            for (int k = 0; k < rows[i].length; k++) {
                product[firstColumns[i] + k] += rows[i][k] * vector[i];
            }
        }
        return product;
    }
}
