package dev.quadrille.numerics.kernel;

/** A tile's row at a time, which gives eight independent sums. */
final class PlainComplexStrips implements ComplexStrips {
    @Override
    public void addProduct(double[] c, int tile, double[] l, int left, int upper, int stride, int depth) {
        for (int row = ROWS - 1; row >= 0; row--) {
            addToRow(c, tile + row, l, left + row, upper, stride, depth);
        }
    }

    private static void addToRow(double[] c, int at, double[] l, int left, int upper, int stride, int depth) {
        double re0 = c[at], re1 = c[at + 16], re2 = c[at + 32], re3 = c[at + 48];
        double im0 = c[at + 8], im1 = c[at + 24], im2 = c[at + 40], im3 = c[at + 56];
        for (int k = 0; k < depth; k++) {
            int u = upper + (k >> 3) * stride + (k & 7);
            double re = l[left + k * COLUMN];
            double im = l[left + k * COLUMN + ROWS];
            re0 = Math.fma(-im, c[u + 8], Math.fma(re, c[u], re0));
            im0 = Math.fma(re, c[u + 8], Math.fma(im, c[u], im0));
            re1 = Math.fma(-im, c[u + 24], Math.fma(re, c[u + 16], re1));
            im1 = Math.fma(re, c[u + 24], Math.fma(im, c[u + 16], im1));
            re2 = Math.fma(-im, c[u + 40], Math.fma(re, c[u + 32], re2));
            im2 = Math.fma(re, c[u + 40], Math.fma(im, c[u + 32], im2));
            re3 = Math.fma(-im, c[u + 56], Math.fma(re, c[u + 48], re3));
            im3 = Math.fma(re, c[u + 56], Math.fma(im, c[u + 48], im3));
        }
        c[at] = re0;
        c[at + 8] = im0;
        c[at + 16] = re1;
        c[at + 24] = im1;
        c[at + 32] = re2;
        c[at + 40] = im2;
        c[at + 48] = re3;
        c[at + 56] = im3;
    }

    @Override
    public void eliminate(double[] a, int at, int stride, int strips, int pivot, int columns) {
        for (int row = 0; row < strips * ROWS; row++) {
            int i = at + (row >> 3) * stride + (row & 7);
            double re = Math.fma(a[i + ROWS], -a[pivot + ROWS], a[i] * a[pivot]);
            double im = Math.fma(a[i], a[pivot + ROWS], a[i + ROWS] * a[pivot]);
            a[i] = re;
            a[i + ROWS] = im;
            for (int j = COLUMN; j < columns * COLUMN; j += COLUMN) {
                a[i + j] = Math.fma(im, -a[pivot + j + ROWS], Math.fma(re, a[pivot + j], a[i + j]));
                a[i + j + ROWS] = Math.fma(re, a[pivot + j + ROWS], Math.fma(im, a[pivot + j], a[i + j + ROWS]));
            }
        }
    }
}
