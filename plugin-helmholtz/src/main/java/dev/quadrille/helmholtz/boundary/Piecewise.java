package dev.quadrille.helmholtz.boundary;

import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Four functions of x above 0 as piecewise polynomials, good to rounding if they vary on the scale 1 and are singular
 * at 0 alone. A piece is fitted when it is first needed. Threads may share this.
 */
final class Piecewise {
    static final int FUNCTIONS = 4;

    private static final int POINTS = 8;
    private static final int SLOTS = 1 << 13;

    /** From here on the pieces are 1/8 wide. Below, each octave has 32, which x's leading bits number. */
    private static final double UNIFORM_FROM = 4;

    private static final int OCTAVE_SHIFT = 47;
    private static final long FIRST_UNIFORM = Double.doubleToRawLongBits(UNIFORM_FROM) >> OCTAVE_SHIFT;

    private static final double[] COSINES = IntStream.range(0, 4 * POINTS)
            .mapToDouble(i -> StrictMath.cos(Math.PI * i / (2 * POINTS)))
            .toArray();

    /** The coefficients of 1, t, t^2, ... in Chebyshev's polynomials. */
    private static final int[][] CHEBYSHEV = {
        {1},
        {0, 1},
        {-1, 0, 2},
        {0, -3, 0, 4},
        {1, 0, -8, 0, 8},
        {0, 5, 0, -20, 0, 16},
        {-1, 0, 18, 0, -48, 0, 32},
        {0, -7, 0, 56, 0, -112, 0, 64}
    };

    /** Polynomials in t = (x - centre) * scale. */
    private record Piece(long index, double centre, double scale, double[] coefficients) {}

    private final DoubleFunction<double[]> functions;

    /** A direct-mapped cache. It races harmlessly, since a piece has only final fields and is always fitted alike. */
    private final @Nullable Piece[] pieces = new Piece[SLOTS];

    Piecewise(DoubleFunction<double[]> functions) {
        this.functions = functions;
    }

    /** Writes the functions at the first {@code count} values of k rho into four rows from {@code first} on. */
    void values(double k, double[] rho, int count, double[][] rows, int first) {
        double[] f0 = rows[first], f1 = rows[first + 1], f2 = rows[first + 2], f3 = rows[first + 3];
        for (int p = 0; p < count; p++) {
            double x = k * rho[p];
            Piece piece = pieceAt(x);
            double t = (x - piece.centre) * piece.scale;
            double[] c = piece.coefficients;
            f3[p] = horner(c, 3 * POINTS, t);
            f2[p] = horner(c, 2 * POINTS, t);
            f1[p] = horner(c, POINTS, t);
            f0[p] = horner(c, 0, t);
        }
    }

    /** As {@link #values}, but the derivatives by rho. */
    void slopes(double k, double[] rho, int count, double[][] rows, int first) {
        for (int p = 0; p < count; p++) {
            double x = k * rho[p];
            Piece piece = pieceAt(x);
            double t = (x - piece.centre) * piece.scale;
            for (int f = 0; f < FUNCTIONS; f++) {
                double slope = 0;
                for (int power = POINTS - 1; power > 0; power--) {
                    slope = Math.fma(slope, t, power * piece.coefficients[f * POINTS + power]);
                }
                rows[first + f][p] = slope * piece.scale * k;
            }
        }
    }

    private static double horner(double[] c, int at, double t) {
        double high = Math.fma(Math.fma(Math.fma(c[at + 7], t, c[at + 6]), t, c[at + 5]), t, c[at + 4]);
        return Math.fma(Math.fma(Math.fma(Math.fma(high, t, c[at + 3]), t, c[at + 2]), t, c[at + 1]), t, c[at]);
    }

    private Piece pieceAt(double x) {
        long index = x < UNIFORM_FROM
                ? Double.doubleToRawLongBits(x) >> OCTAVE_SHIFT
                : FIRST_UNIFORM + (long) (8 * (x - UNIFORM_FROM));
        Piece piece = pieces[(int) index & (SLOTS - 1)];
        return piece != null && piece.index == index ? piece : fit(index);
    }

    private static double start(long index) {
        return index < FIRST_UNIFORM
                ? Double.longBitsToDouble(index << OCTAVE_SHIFT)
                : UNIFORM_FROM + (index - FIRST_UNIFORM) / 8.0;
    }

    /** Interpolates at Chebyshev's points. */
    private Piece fit(long index) {
        double half = (start(index + 1) - start(index)) / 2;
        double centre = start(index) + half;
        double[][] samples = new double[POINTS][];
        for (int i = 0; i < POINTS; i++) {
            samples[i] = functions.apply(centre + half * COSINES[2 * i + 1]);
        }
        double[] coefficients = new double[FUNCTIONS * POINTS];
        for (int f = 0; f < FUNCTIONS; f++) {
            // Differences from one sample keep the sums' rounding below that of the samples.
            double base = samples[POINTS / 2][f];
            for (int degree = POINTS - 1; degree >= 0; degree--) {
                double sum = 0;
                for (int i = 0; i < POINTS; i++) {
                    sum += (samples[i][f] - base) * COSINES[degree * (2 * i + 1) % COSINES.length];
                }
                for (int power = 0; power <= degree; power++) {
                    coefficients[f * POINTS + power] += sum * (degree == 0 ? 1 : 2) / POINTS * CHEBYSHEV[degree][power];
                }
            }
            coefficients[f * POINTS] += base;
        }
        Piece piece = new Piece(index, centre, 1 / half, coefficients);
        pieces[(int) index & (SLOTS - 1)] = piece;
        return piece;
    }
}
