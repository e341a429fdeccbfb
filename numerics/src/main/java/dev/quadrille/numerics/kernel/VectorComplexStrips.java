package dev.quadrille.numerics.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** A strip's rows in the lanes. */
final class VectorComplexStrips implements ComplexStrips {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    static boolean fitHost() {
        return LANES > 1 && ROWS % LANES == 0;
    }

    @Override
    public void addProduct(double[] c, int tile, double[] l, int left, int upper, int stride, int depth) {
        for (int row = ROWS - LANES; row >= 0; row -= LANES) {
            addToRows(c, tile + row, l, left + row, upper, stride, depth);
        }
    }

    private static void addToRows(double[] c, int at, double[] l, int left, int upper, int stride, int depth) {
        DoubleVector re0 = fromArray(SPECIES, c, at), im0 = fromArray(SPECIES, c, at + 8);
        DoubleVector re1 = fromArray(SPECIES, c, at + 16), im1 = fromArray(SPECIES, c, at + 24);
        DoubleVector re2 = fromArray(SPECIES, c, at + 32), im2 = fromArray(SPECIES, c, at + 40);
        DoubleVector re3 = fromArray(SPECIES, c, at + 48), im3 = fromArray(SPECIES, c, at + 56);
        for (int k = 0; k < depth; k++) {
            int u = upper + (k >> 3) * stride + (k & 7);
            DoubleVector re = fromArray(SPECIES, l, left + k * COLUMN);
            DoubleVector im = fromArray(SPECIES, l, left + k * COLUMN + ROWS);
            DoubleVector minusIm = im.neg();
            DoubleVector x = broadcast(SPECIES, c[u]), y = broadcast(SPECIES, c[u + 8]);
            re0 = minusIm.fma(y, re.fma(x, re0));
            im0 = re.fma(y, im.fma(x, im0));
            x = broadcast(SPECIES, c[u + 16]);
            y = broadcast(SPECIES, c[u + 24]);
            re1 = minusIm.fma(y, re.fma(x, re1));
            im1 = re.fma(y, im.fma(x, im1));
            x = broadcast(SPECIES, c[u + 32]);
            y = broadcast(SPECIES, c[u + 40]);
            re2 = minusIm.fma(y, re.fma(x, re2));
            im2 = re.fma(y, im.fma(x, im2));
            x = broadcast(SPECIES, c[u + 48]);
            y = broadcast(SPECIES, c[u + 56]);
            re3 = minusIm.fma(y, re.fma(x, re3));
            im3 = re.fma(y, im.fma(x, im3));
        }
        re0.intoArray(c, at);
        im0.intoArray(c, at + 8);
        re1.intoArray(c, at + 16);
        im1.intoArray(c, at + 24);
        re2.intoArray(c, at + 32);
        im2.intoArray(c, at + 40);
        re3.intoArray(c, at + 48);
        im3.intoArray(c, at + 56);
    }

    @Override
    public void eliminate(double[] a, int at, int stride, int strips, int pivot, int columns) {
        for (int row = 0; row < strips * ROWS; row += LANES) {
            int i = at + (row >> 3) * stride + (row & 7);
            DoubleVector oldRe = fromArray(SPECIES, a, i);
            DoubleVector oldIm = fromArray(SPECIES, a, i + ROWS);
            DoubleVector x = broadcast(SPECIES, a[pivot]), y = broadcast(SPECIES, a[pivot + ROWS]);
            DoubleVector re = oldIm.fma(y.neg(), oldRe.mul(x));
            DoubleVector im = oldRe.fma(y, oldIm.mul(x));
            re.intoArray(a, i);
            im.intoArray(a, i + ROWS);
            for (int j = COLUMN; j < columns * COLUMN; j += COLUMN) {
                DoubleVector p = broadcast(SPECIES, a[pivot + j]), q = broadcast(SPECIES, a[pivot + j + ROWS]);
                im.fma(q.neg(), re.fma(p, fromArray(SPECIES, a, i + j))).intoArray(a, i + j);
                re.fma(q, im.fma(p, fromArray(SPECIES, a, i + j + ROWS))).intoArray(a, i + j + ROWS);
            }
        }
    }
}
