package dev.quadrille.numerics.sparse;

import dev.quadrille.numerics.kernel.Tiles;

/** Dense steps on a {@link Front}'s panel in the factor {@code a}. Vectors are in the order of elimination. */
final class Panels {
    private Panels() {}

    /**
     * Factors the panel, and subtracts its product with itself from the update. A pivot is taken as its row's sum less
     * the row's other entries, after Grassmann, Taksar and Heyman.
     *
     * @param rowSums of the matrix that remains to be eliminated, before and after; they change as a load does
     * @return whether every pivot was positive
     */
    static boolean eliminate(Tiles tiles, Front front, double[] a, double[] update, double[] rowSums) {
        int width = front.width();
        int rows = front.rows().length;
        int stride = 4 * width;
        for (int j = 0; j < width; j += 4) {
            int diagonal = front.strip(j) + 4 * j;
            int count = (rows - j) / 4;
            if (j > 0) {
                tiles.subtractProducts(a, diagonal, stride, a, front.strip(j), stride, j, count);
                subtractStrip(front, a, j, rowSums);
            }
            if (!factorDiagonal(a, diagonal, stride, count, rowSums, front.rows()[j])) {
                return false;
            }
            tiles.divide(a, diagonal, stride, count);
            divide(a, diagonal, rowSums, front.rows()[j]);
        }
        for (int j = width, at = front.updateAt(); j < rows; at += 4 * (rows - j), j += 4) {
            tiles.subtractProducts(update, at, 16, a, front.strip(j), stride, front.pivots(), (rows - j) / 4);
            subtractStrip(front, a, j, rowSums);
        }
        return true;
    }

    /** The front's share of the solve with L. */
    static void forward(Front front, double[] a, double[] x) {
        for (int i = 0; i < front.rows().length; i += 4) {
            subtractStrip(front, a, i, x);
            if (i < front.width()) {
                divide(a, front.strip(i) + 4 * i, x, front.rows()[i]);
            }
        }
    }

    /** The front's share of the solve with L'. */
    static void backward(Front front, double[] a, double[] x) {
        int[] rows = front.rows();
        for (int i = rows.length - 4; i >= 0; i -= 4) {
            int strip = front.strip(i);
            int first = rows[0];
            double x0 = x[rows[i]];
            double x1 = x[rows[i + 1]];
            double x2 = x[rows[i + 2]];
            double x3 = x[rows[i + 3]];
            if (i < front.width()) {
                int tile = strip + 4 * i;
                x3 = x3 * a[tile + 15];
                x2 = (x2 - a[tile + 11] * x3) * a[tile + 10];
                x1 = (x1 - a[tile + 7] * x3 - a[tile + 6] * x2) * a[tile + 5];
                x0 = (x0 - a[tile + 3] * x3 - a[tile + 2] * x2 - a[tile + 1] * x1) * a[tile];
                x[first + i] = x0;
                x[first + i + 1] = x1;
                x[first + i + 2] = x2;
                x[first + i + 3] = x3;
            }
            for (int p = 0, depth = Math.min(i, front.pivots()); p < depth; p++) {
                int at = strip + 4 * p;
                x[first + p] -= Math.fma(a[at], x0, a[at + 1] * x1) + Math.fma(a[at + 2], x2, a[at + 3] * x3);
            }
        }
    }

    /** Subtracts from the four rows from i on what the pivots before them contribute. */
    private static void subtractStrip(Front front, double[] a, int i, double[] x) {
        int[] rows = front.rows();
        int strip = front.strip(i);
        int first = rows[0];
        double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
        for (int p = 0, depth = Math.min(i, front.pivots()); p < depth; p++) {
            double known = x[first + p];
            s0 = Math.fma(a[strip + 4 * p], known, s0);
            s1 = Math.fma(a[strip + 4 * p + 1], known, s1);
            s2 = Math.fma(a[strip + 4 * p + 2], known, s2);
            s3 = Math.fma(a[strip + 4 * p + 3], known, s3);
        }
        x[rows[i]] -= s0;
        x[rows[i + 1]] -= s1;
        x[rows[i + 2]] -= s2;
        x[rows[i + 3]] -= s3;
    }

    /** Factors the first of a column's tiles, whose rows' sums start at {@code own}. */
    private static boolean factorDiagonal(double[] a, int at, int stride, int count, double[] rowSums, int own) {
        double t0 = rowSums[own], t1 = rowSums[own + 1], t2 = rowSums[own + 2], t3 = rowSums[own + 3];
        for (int i = 1; i < count; i++) {
            int tile = at + i * stride;
            t0 -= columnSum(a, tile);
            t1 -= columnSum(a, tile + 4);
            t2 -= columnSum(a, tile + 8);
            t3 -= columnSum(a, tile + 12);
        }
        return factorTile(a, at, t0, t1, t2, t3);
    }

    private static double columnSum(double[] a, int at) {
        return (a[at] + a[at + 1]) + (a[at + 2] + a[at + 3]);
    }

    /** Factors the symmetric tile whose rows sum to t0, ..., t3. No square root lies on the chain of pivots. */
    private static boolean factorTile(double[] a, int at, double t0, double t1, double t2, double t3) {
        double a10 = a[at + 1], a20 = a[at + 2], a30 = a[at + 3];
        double p0 = t0 - a10 - a20 - a30;
        double m1 = a10 / p0, m2 = a20 / p0, m3 = a30 / p0;
        double a21 = a[at + 6] - m2 * a10, a31 = a[at + 7] - m3 * a10, a32 = a[at + 11] - m3 * a20;
        t1 -= m1 * t0;
        t2 -= m2 * t0;
        t3 -= m3 * t0;
        double p1 = t1 - a21 - a31;
        a32 -= a31 / p1 * a21;
        t2 -= a21 / p1 * t1;
        t3 -= a31 / p1 * t1;
        double p2 = t2 - a32;
        double p3 = t3 - a32 / p2 * t2;
        a[at] = 1 / Math.sqrt(p0);
        a[at + 1] = a10 * a[at];
        a[at + 2] = a20 * a[at];
        a[at + 3] = a30 * a[at];
        a[at + 5] = 1 / Math.sqrt(p1);
        a[at + 6] = a21 * a[at + 5];
        a[at + 7] = a31 * a[at + 5];
        a[at + 10] = 1 / Math.sqrt(p2);
        a[at + 11] = a32 * a[at + 10];
        a[at + 15] = 1 / Math.sqrt(p3);
        return p0 > 0 && p1 > 0 && p2 > 0 && p3 > 0 && p0 + p1 + p2 + p3 < Double.POSITIVE_INFINITY;
    }

    /** Replaces four values of x by the inverse of a factored tile times them. */
    private static void divide(double[] a, int tile, double[] x, int at) {
        double x0 = x[at] * a[tile];
        double x1 = (x[at + 1] - a[tile + 1] * x0) * a[tile + 5];
        double x2 = (x[at + 2] - a[tile + 2] * x0 - a[tile + 6] * x1) * a[tile + 10];
        double x3 = (x[at + 3] - a[tile + 3] * x0 - a[tile + 7] * x1 - a[tile + 11] * x2) * a[tile + 15];
        x[at] = x0;
        x[at + 1] = x1;
        x[at + 2] = x2;
        x[at + 3] = x3;
    }
}
