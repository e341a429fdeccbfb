package dev.quadrille.numerics.dense;

import java.util.Arrays;

/** Small matrices, held as arrays of their rows. */
public final class Matrices {
    private Matrices() {}

    /** The transpose of a matrix with this many columns; shorter rows end in zeros. */
    public static double[][] transpose(double[][] a, int columns) {
        double[][] transpose = new double[columns][a.length];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < a[i].length; j++) {
                transpose[j][i] = a[i][j];
            }
        }
        return transpose;
    }

    /** A copy of the rows from {@code top} to {@code bottom} and the columns from {@code left} to {@code right}, ends excluded. */
    public static double[][] block(double[][] a, int top, int bottom, int left, int right) {
        double[][] block = new double[bottom - top][];
        for (int i = top; i < bottom; i++) {
            block[i - top] = Arrays.copyOfRange(a[i], left, right);
        }
        return block;
    }

    /** Multiplies a matrix in place, and returns it. */
    public static double[][] scale(double[][] a, double factor) {
        for (double[] row : a) {
            Vectors.scale(row, factor);
        }
        return a;
    }

    /** The rows of a, then those of b, not copied. */
    public static double[][] stack(double[][] a, double[][] b) {
        double[][] both = Arrays.copyOf(a, a.length + b.length);
        System.arraycopy(b, 0, both, a.length, b.length);
        return both;
    }

    /**
     * Replaces a matrix by its inverse, by Gauss-Jordan elimination with row pivoting, and returns it. The inverse of a
     * singular matrix has entries that are not finite.
     */
    public static double[][] invert(double[][] a) {
        int[] swapped = new int[a.length];
        for (int k = 0; k < a.length; k++) {
            int best = k;
            for (int i = k + 1; i < a.length; i++) {
                best = Math.abs(a[i][k]) > Math.abs(a[best][k]) ? i : best;
            }
            swapped[k] = best;
            double[] pivotRow = a[best];
            a[best] = a[k];
            a[k] = pivotRow;
            double reciprocal = 1 / pivotRow[k];
            pivotRow[k] = 1;
            Vectors.scale(pivotRow, reciprocal);
            for (int i = 0; i < a.length; i++) {
                double multiple = a[i][k];
                if (i != k && multiple != 0) {
                    a[i][k] = 0;
                    Vectors.add(a[i], -multiple, pivotRow);
                }
            }
        }
        for (double[] row : a) {
            for (int k = a.length - 1; k >= 0; k--) {
                double entry = row[k];
                row[k] = row[swapped[k]];
                row[swapped[k]] = entry;
            }
        }
        return a;
    }
}
