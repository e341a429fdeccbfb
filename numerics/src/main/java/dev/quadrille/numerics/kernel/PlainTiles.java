package dev.quadrille.numerics.kernel;

/** A whole tile in scalar registers. */
final class PlainTiles implements Tiles {
    @Override
    public void subtractProducts(
            double[] c, int cAt, int cStride, double[] a, int aAt, int aStride, int depth, int count) {
        for (int i = 0; i < count; i++) {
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

    @Override
    public void divide(double[] a, int at, int stride, int count) {
        double d0 = a[at], l10 = a[at + 1], l20 = a[at + 2], l30 = a[at + 3];
        double d1 = a[at + 5], l21 = a[at + 6], l31 = a[at + 7];
        double d2 = a[at + 10], l32 = a[at + 11], d3 = a[at + 15];
        for (int i = 1; i < count; i++) {
            for (int r = 0, row = at + i * stride; r < 4; r++, row++) {
                double x0 = a[row] * d0;
                double x1 = (a[row + 4] - x0 * l10) * d1;
                double x2 = (a[row + 8] - x0 * l20 - x1 * l21) * d2;
                double x3 = (a[row + 12] - x0 * l30 - x1 * l31 - x2 * l32) * d3;
                a[row] = x0;
                a[row + 4] = x1;
                a[row + 8] = x2;
                a[row + 12] = x3;
            }
        }
    }
}
