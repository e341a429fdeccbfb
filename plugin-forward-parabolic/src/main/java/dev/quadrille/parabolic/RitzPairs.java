package dev.quadrille.parabolic;

import java.util.Arrays;

/**
 * The eigenvalues of a Lanczos matrix T = Q diag(values) Q', by the implicit QL method. Q is kept as its rotations, so
 * that an error test pays only for Q's first and last rows.
 */
final class RitzPairs {
    final double[] values;
    final double[] first;
    final double[] last;

    private int rotations;
    private int[] planes;
    private double[] turns;

    /** @param beta {@code beta[j]} joins the rows j - 1 and j; all entries must be finite */
    RitzPairs(double[] alpha, double[] beta, int rank) {
        values = Arrays.copyOf(alpha, rank);
        first = new double[rank];
        last = new double[rank];
        first[0] = 1;
        last[rank - 1] = 1;
        planes = new int[rank * rank + rank];
        turns = new double[2 * planes.length];
        double[] off = Arrays.copyOfRange(beta, 1, rank + 1);
        double negligible = 0x1p-60 * Product.largest(values);
        for (int top = 0; top < rank; ) {
            int bottom = top;
            while (bottom + 1 < rank
                    && Math.abs(off[bottom])
                            > negligible + 0x1p-54 * (Math.abs(values[bottom]) + Math.abs(values[bottom + 1]))) {
                bottom++;
            }
            if (bottom == top) {
                top++;
            } else {
                sweep(off, top, bottom);
            }
        }
    }

    /** One step with Wilkinson's shift on the rows from {@code top} to {@code bottom}. */
    private void sweep(double[] off, int top, int bottom) {
        if (rotations + bottom - top > planes.length) {
            planes = Arrays.copyOf(planes, 2 * planes.length);
            turns = Arrays.copyOf(turns, 2 * turns.length);
        }
        double[] d = values;
        double half = (d[top + 1] - d[top]) / 2;
        double square = off[top] * off[top];
        double g = d[bottom] - d[top] + square / (half + Math.copySign(Math.sqrt(half * half + square), half));
        double s = 1;
        double c = 1;
        double p = 0;
        for (int i = bottom - 1; i >= top; i--) {
            double f = s * off[i];
            double b = c * off[i];
            double r = Math.sqrt(Math.fma(g, g, f * f));
            off[i + 1] = r;
            s = r == 0 ? 0 : f / r;
            c = r == 0 ? 1 : g / r;
            g = d[i + 1] - p;
            r = Math.fma(d[i] - g, s, 2 * b * c);
            p = s * r;
            d[i + 1] = g + p;
            g = Math.fma(c, r, -b);
            rotate(first, i, c, s);
            rotate(last, i, c, s);
            planes[rotations] = i;
            turns[2 * rotations] = c;
            turns[2 * rotations++ + 1] = s;
        }
        d[top] -= p;
        off[top] = g;
        off[bottom] = 0;
    }

    private static void rotate(double[] row, int i, double c, double s) {
        double next = row[i + 1];
        row[i + 1] = Math.fma(s, row[i], c * next);
        row[i] = Math.fma(c, row[i], -s * next);
    }

    /** Turns Lanczos vectors, or any part of their entries, into the Ritz vectors. */
    void rotate(double[][] vectors) {
        for (int k = 0; k < rotations; k++) {
            rotate(vectors[planes[k]], vectors[planes[k] + 1], turns[2 * k], turns[2 * k + 1]);
        }
    }

    private static void rotate(double[] a, double[] b, double c, double s) {
        for (int i = 0; i < a.length; i++) {
            double u = a[i];
            double v = b[i];
            a[i] = Math.fma(c, u, -s * v);
            b[i] = Math.fma(s, u, c * v);
        }
    }
}
