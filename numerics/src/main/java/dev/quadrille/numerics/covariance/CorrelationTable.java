package dev.quadrille.numerics.covariance;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A correlation by piecewise polynomials in the squared distance, to about 1e-13 and hundreds of times faster. The leading
 * bits of a number name its piece, so the pieces shrink toward a cusp at 0. One thread uses a table.
 */
final class CorrelationTable {
    /** The exponent and five more bits remain: 32 pieces an octave. */
    private static final int DROPPED_BITS = 47;

    private static final int ORDER = 6;
    private static final double[] CHEBYSHEV = IntStream.range(0, ORDER)
            .mapToDouble(k -> (1 - StrictMath.cos(Math.PI * (k + 0.5) / ORDER)) / 2)
            .toArray();

    private final Correlation correlation;
    private final double[][] pieces = new double[1 << (Long.SIZE - 1 - DROPPED_BITS)][];

    CorrelationTable(Correlation correlation) {
        this.correlation = correlation;
    }

    double atSquared(double squaredDistance) {
        long bits = Double.doubleToRawLongBits(squaredDistance);
        int piece = (int) (bits >>> DROPPED_BITS);
        if (piece == 0) {
            return 1;
        }
        if (pieces[piece] == null) {
            pieces[piece] = dividedDifferences(piece);
        }
        double[] differences = pieces[piece];
        double place = (bits & ((1L << DROPPED_BITS) - 1)) * (1.0 / (1L << DROPPED_BITS));
        double value = differences[ORDER - 1];
        for (int k = ORDER - 2; k >= 0; k--) {
            value = value * (place - CHEBYSHEV[k]) + differences[k];
        }
        return value;
    }

    private double[] dividedDifferences(int piece) {
        double from = Double.longBitsToDouble((long) piece << DROPPED_BITS);
        double to = Double.longBitsToDouble((piece + 1L) << DROPPED_BITS);
        double[] differences = Arrays.stream(CHEBYSHEV)
                .map(place -> correlation.atSquared(from + (to - from) * place))
                // Products of smaller numbers would be subnormal, and slow.
                .map(value -> value < 1e-100 ? 0 : value)
                .toArray();
        for (int level = 1; level < ORDER; level++) {
            for (int k = ORDER - 1; k >= level; k--) {
                differences[k] = (differences[k] - differences[k - 1]) / (CHEBYSHEV[k] - CHEBYSHEV[k - level]);
            }
        }
        return differences;
    }
}
