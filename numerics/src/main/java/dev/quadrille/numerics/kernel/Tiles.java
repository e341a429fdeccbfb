package dev.quadrille.numerics.kernel;

/**
 * Dense Cholesky steps on tiles of 4 by 4, whose entry (r, c) is at 4 c + r. A strip is a row of tiles, one after
 * another, and a panel is a column of strips. A factored tile on the diagonal holds its diagonal's reciprocals.
 */
public final class Tiles {
    private Tiles() {}

    /**
     * For each i below {@code count}, subtracts strip i times the transpose of strip 0 from tile i of c.
     *
     * @param depth how many columns of the strips take part
     */
    public static void subtractProducts(
            double[] c, int cAt, int cStride, double[] a, int aAt, int aStride, int depth, int count) {
        for (int i = 0; i < count && depth > 0; i++) {
            subtractProduct(c, cAt + i * cStride, a, aAt + i * aStride, aAt, depth);
        }
    }

    private static void subtractProduct(double[] c, int at, double[] a, int left, int right, int depth) {
        double s00 = 0, s10 = 0, s20 = 0, s30 = 0;
        double s01 = 0, s11 = 0, s21 = 0, s31 = 0;
        double s02 = 0, s12 = 0, s22 = 0, s32 = 0;
        double s03 = 0, s13 = 0, s23 = 0, s33 = 0;
        for (int p = 0; p < 4 * depth; p += 4) {
            double a0 = a[left + p];
            double a1 = a[left + p + 1];
            double a2 = a[left + p + 2];
            double a3 = a[left + p + 3];
            double b = a[right + p];
            s00 = Math.fma(a0, b, s00);
            s10 = Math.fma(a1, b, s10);
            s20 = Math.fma(a2, b, s20);
            s30 = Math.fma(a3, b, s30);
            b = a[right + p + 1];
            s01 = Math.fma(a0, b, s01);
            s11 = Math.fma(a1, b, s11);
            s21 = Math.fma(a2, b, s21);
            s31 = Math.fma(a3, b, s31);
            b = a[right + p + 2];
            s02 = Math.fma(a0, b, s02);
            s12 = Math.fma(a1, b, s12);
            s22 = Math.fma(a2, b, s22);
            s32 = Math.fma(a3, b, s32);
            b = a[right + p + 3];
            s03 = Math.fma(a0, b, s03);
            s13 = Math.fma(a1, b, s13);
            s23 = Math.fma(a2, b, s23);
            s33 = Math.fma(a3, b, s33);
        }
        subtractColumn(c, at, s00, s10, s20, s30);
        subtractColumn(c, at + 4, s01, s11, s21, s31);
        subtractColumn(c, at + 8, s02, s12, s22, s32);
        subtractColumn(c, at + 12, s03, s13, s23, s33);
    }

    private static void subtractColumn(double[] c, int at, double s0, double s1, double s2, double s3) {
        c[at] -= s0;
        c[at + 1] -= s1;
        c[at + 2] -= s2;
        c[at + 3] -= s3;
    }

    /**
     * Eliminates a column of tiles: factors the first as L L', and multiplies the others by the inverse of L'. A pivot
     * is taken as its row's sum less the row's other entries, after Grassmann, Taksar and Heyman.
     *
     * @param rows from {@code firstRow} on, each row's index in {@code rowSums}; the first four are consecutive
     * @param rowSums of the matrix that remains to be eliminated, before and after
     * @return whether every pivot was positive
     */
    public static boolean factorColumn(double[] a, int at, int stride, int[] rows, int firstRow, double[] rowSums) {
        int own = rows[firstRow];
        double t0 = rowSums[own], t1 = rowSums[own + 1], t2 = rowSums[own + 2], t3 = rowSums[own + 3];
        for (int i = firstRow + 4, tile = at + stride; i < rows.length; i += 4, tile += stride) {
            t0 -= columnSum(a, tile);
            t1 -= columnSum(a, tile + 4);
            t2 -= columnSum(a, tile + 8);
            t3 -= columnSum(a, tile + 12);
        }
        if (!factorTile(a, at, t0, t1, t2, t3)) {
            return false;
        }
        divide(a, at, rowSums, own);
        double z0 = rowSums[own], z1 = rowSums[own + 1], z2 = rowSums[own + 2], z3 = rowSums[own + 3];
        double d0 = a[at], l10 = a[at + 1], l20 = a[at + 2], l30 = a[at + 3];
        double d1 = a[at + 5], l21 = a[at + 6], l31 = a[at + 7];
        double d2 = a[at + 10], l32 = a[at + 11], d3 = a[at + 15];
        for (int i = firstRow + 4, tile = at + stride; i < rows.length; i += 4, tile += stride) {
            for (int r = 0; r < 4; r++) {
                double x0 = a[tile + r] * d0;
                double x1 = (a[tile + r + 4] - l10 * x0) * d1;
                double x2 = (a[tile + r + 8] - l20 * x0 - l21 * x1) * d2;
                double x3 = (a[tile + r + 12] - l30 * x0 - l31 * x1 - l32 * x2) * d3;
                a[tile + r] = x0;
                a[tile + r + 4] = x1;
                a[tile + r + 8] = x2;
                a[tile + r + 12] = x3;
                rowSums[rows[i + r]] -= Math.fma(x0, z0, x1 * z1) + Math.fma(x2, z2, x3 * z3);
            }
        }
        return true;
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

    /**
     * A panel's share of the solve with L.
     *
     * @param columns before padding to whole tiles
     * @param rows each row's index in x; those of the triangle at the top are consecutive
     */
    public static void forward(double[] a, int panel, int columns, int[] rows, double[] x) {
        int width = (columns + 3) & -4;
        for (int i = 0; i < rows.length; i += 4) {
            int strip = panel + i * width;
            int first = rows[0];
            double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
            for (int p = 0, depth = Math.min(i, columns); p < depth; p++) {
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
            if (i < width) {
                divide(a, strip + 4 * i, x, first + i);
            }
        }
    }

    /** A panel's share of the solve with L', with the arguments of {@link #forward}. */
    public static void backward(double[] a, int panel, int columns, int[] rows, double[] x) {
        int width = (columns + 3) & -4;
        for (int i = rows.length - 4; i >= 0; i -= 4) {
            int strip = panel + i * width;
            int first = rows[0];
            double x0 = x[rows[i]];
            double x1 = x[rows[i + 1]];
            double x2 = x[rows[i + 2]];
            double x3 = x[rows[i + 3]];
            if (i < width) {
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
            for (int p = 0, depth = Math.min(i, columns); p < depth; p++) {
                int at = strip + 4 * p;
                x[first + p] -= Math.fma(a[at], x0, a[at + 1] * x1) + Math.fma(a[at + 2], x2, a[at + 3] * x3);
            }
        }
    }
}
