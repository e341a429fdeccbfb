package dev.quadrille.numerics.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Two of a tile's columns in each vector of eight lanes. */
final class WideTiles implements Tiles {
    private static final VectorSpecies<Double> PAIR = DoubleVector.SPECIES_512;

    /** Initialised on first use, since shuffles take long to load. */
    private static final class Spread {
        static final VectorShuffle<Double> TWICE = VectorShuffle.fromValues(PAIR, 0, 1, 2, 3, 0, 1, 2, 3);
        static final VectorShuffle<Double> FIRST_TWO = VectorShuffle.fromValues(PAIR, 0, 0, 0, 0, 1, 1, 1, 1);
        static final VectorShuffle<Double> LAST_TWO = VectorShuffle.fromValues(PAIR, 2, 2, 2, 2, 3, 3, 3, 3);
    }

    @Override
    public void subtractProducts(
            double[] c, int cAt, int cStride, double[] a, int aAt, int aStride, int depth, int count) {
        for (int i = 0; i < count; i += 2) {
            // An odd tile at the end is its own partner.
            int next = Math.min(i + 1, count - 1);
            subtractTwo(
                    c, cAt + i * cStride, cAt + next * cStride, a, aAt + i * aStride, aAt + next * aStride, aAt, depth);
        }
    }

    private static void subtractTwo(
            double[] c, int at, int next, double[] a, int left, int nextLeft, int right, int depth) {
        DoubleVector zero = broadcast(PAIR, 0.0);
        DoubleVector s01 = zero, s23 = zero, t01 = zero, t23 = zero;
        for (int p = 0; p < 4 * depth; p += 4) {
            DoubleVector upper = fromArray(PAIR, a, left + p).rearrange(Spread.TWICE);
            DoubleVector lower = fromArray(PAIR, a, nextLeft + p).rearrange(Spread.TWICE);
            DoubleVector b = fromArray(PAIR, a, right + p);
            DoubleVector b01 = b.rearrange(Spread.FIRST_TWO);
            DoubleVector b23 = b.rearrange(Spread.LAST_TWO);
            s01 = upper.fma(b01, s01);
            s23 = upper.fma(b23, s23);
            t01 = lower.fma(b01, t01);
            t23 = lower.fma(b23, t23);
        }
        DoubleVector next01 = fromArray(PAIR, c, next).sub(t01);
        DoubleVector next23 = fromArray(PAIR, c, next + 8).sub(t23);
        fromArray(PAIR, c, at).sub(s01).intoArray(c, at);
        fromArray(PAIR, c, at + 8).sub(s23).intoArray(c, at + 8);
        next01.intoArray(c, next);
        next23.intoArray(c, next + 8);
    }

    /** Each column needs the one before, so pairs gain nothing. */
    @Override
    public void divide(double[] a, int at, int stride, int count) {
        PLAIN.divide(a, at, stride, count);
    }
}
