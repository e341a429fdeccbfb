package dev.quadrille.numerics.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** A tile's column in each vector of four lanes. */
final class VectorTiles implements Tiles {
    private static final VectorSpecies<Double> COLUMN = DoubleVector.SPECIES_256;

    /** Only the preferred width will do: two widths in one JVM spoil the JIT's type profiles, and slow every kernel. */
    static Tiles forHost() {
        return switch (DoubleVector.SPECIES_PREFERRED.length()) {
            case 8 -> new WideTiles();
            case 4 -> new VectorTiles();
            default -> PLAIN;
        };
    }

    @Override
    public void subtractProducts(
            double[] c, int cAt, int cStride, double[] a, int aAt, int aStride, int depth, int count) {
        int i = 0;
        for (; i + 2 <= count; i += 2) {
            subtractTwo(c, cAt + i * cStride, cStride, a, aAt + i * aStride, aStride, aAt, depth);
        }
        if (i < count) {
            subtractOne(c, cAt + i * cStride, a, aAt + i * aStride, aAt, depth);
        }
    }

    /** Two tiles give eight independent sums, enough to hide the latency of a multiply-add. */
    private static void subtractTwo(
            double[] c, int at, int cStride, double[] a, int left, int aStride, int right, int depth) {
        DoubleVector zero = broadcast(COLUMN, 0.0);
        DoubleVector s0 = zero, s1 = zero, s2 = zero, s3 = zero;
        DoubleVector t0 = zero, t1 = zero, t2 = zero, t3 = zero;
        for (int p = 0; p < 4 * depth; p += 4) {
            DoubleVector upper = fromArray(COLUMN, a, left + p);
            DoubleVector lower = fromArray(COLUMN, a, left + aStride + p);
            DoubleVector b0 = broadcast(COLUMN, a[right + p]);
            DoubleVector b1 = broadcast(COLUMN, a[right + p + 1]);
            DoubleVector b2 = broadcast(COLUMN, a[right + p + 2]);
            DoubleVector b3 = broadcast(COLUMN, a[right + p + 3]);
            s0 = upper.fma(b0, s0);
            s1 = upper.fma(b1, s1);
            s2 = upper.fma(b2, s2);
            s3 = upper.fma(b3, s3);
            t0 = lower.fma(b0, t0);
            t1 = lower.fma(b1, t1);
            t2 = lower.fma(b2, t2);
            t3 = lower.fma(b3, t3);
        }
        fromArray(COLUMN, c, at).sub(s0).intoArray(c, at);
        fromArray(COLUMN, c, at + 4).sub(s1).intoArray(c, at + 4);
        fromArray(COLUMN, c, at + 8).sub(s2).intoArray(c, at + 8);
        fromArray(COLUMN, c, at + 12).sub(s3).intoArray(c, at + 12);
        int next = at + cStride;
        fromArray(COLUMN, c, next).sub(t0).intoArray(c, next);
        fromArray(COLUMN, c, next + 4).sub(t1).intoArray(c, next + 4);
        fromArray(COLUMN, c, next + 8).sub(t2).intoArray(c, next + 8);
        fromArray(COLUMN, c, next + 12).sub(t3).intoArray(c, next + 12);
    }

    private static void subtractOne(double[] c, int at, double[] a, int left, int right, int depth) {
        DoubleVector zero = broadcast(COLUMN, 0.0);
        DoubleVector s0 = zero, s1 = zero, s2 = zero, s3 = zero;
        for (int p = 0; p < 4 * depth; p += 4) {
            DoubleVector column = fromArray(COLUMN, a, left + p);
            s0 = column.fma(broadcast(COLUMN, a[right + p]), s0);
            s1 = column.fma(broadcast(COLUMN, a[right + p + 1]), s1);
            s2 = column.fma(broadcast(COLUMN, a[right + p + 2]), s2);
            s3 = column.fma(broadcast(COLUMN, a[right + p + 3]), s3);
        }
        fromArray(COLUMN, c, at).sub(s0).intoArray(c, at);
        fromArray(COLUMN, c, at + 4).sub(s1).intoArray(c, at + 4);
        fromArray(COLUMN, c, at + 8).sub(s2).intoArray(c, at + 8);
        fromArray(COLUMN, c, at + 12).sub(s3).intoArray(c, at + 12);
    }

    @Override
    public void divide(double[] a, int at, int stride, int count) {
        DoubleVector d0 = broadcast(COLUMN, a[at]);
        DoubleVector l10 = broadcast(COLUMN, a[at + 1]);
        DoubleVector l20 = broadcast(COLUMN, a[at + 2]);
        DoubleVector l30 = broadcast(COLUMN, a[at + 3]);
        DoubleVector d1 = broadcast(COLUMN, a[at + 5]);
        DoubleVector l21 = broadcast(COLUMN, a[at + 6]);
        DoubleVector l31 = broadcast(COLUMN, a[at + 7]);
        DoubleVector d2 = broadcast(COLUMN, a[at + 10]);
        DoubleVector l32 = broadcast(COLUMN, a[at + 11]);
        DoubleVector d3 = broadcast(COLUMN, a[at + 15]);
        for (int i = 1; i < count; i++) {
            int tile = at + i * stride;
            DoubleVector x0 = fromArray(COLUMN, a, tile).mul(d0);
            DoubleVector x1 = fromArray(COLUMN, a, tile + 4).sub(x0.mul(l10)).mul(d1);
            DoubleVector x2 = fromArray(COLUMN, a, tile + 8)
                    .sub(x0.mul(l20))
                    .sub(x1.mul(l21))
                    .mul(d2);
            DoubleVector x3 = fromArray(COLUMN, a, tile + 12)
                    .sub(x0.mul(l30))
                    .sub(x1.mul(l31))
                    .sub(x2.mul(l32))
                    .mul(d3);
            x0.intoArray(a, tile);
            x1.intoArray(a, tile + 4);
            x2.intoArray(a, tile + 8);
            x3.intoArray(a, tile + 12);
        }
    }
}
