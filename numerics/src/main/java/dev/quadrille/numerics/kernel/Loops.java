package dev.quadrille.numerics.kernel;

/**
 * Element-wise loops that the JIT vectorises by itself. It does so only for short bodies that use one index for every
 * array, hence their shape. They use exactly rounded operations alone.
 */
public final class Loops {
    static final double LOG2_E = 0x1.71547652b82fep0;
    static final double LN2_HIGH = 0x1.62e42fefa39efp-1;
    static final double LN2_LOW = 0x1.abc9e3b39803fp-56;

    /** Adding this rounds to a whole number, which then stands in the lowest bits. */
    static final double ROUNDER = 0x1.8p52;

    private Loops() {}

    /** Adds the first {@code count} rows, each times its weight and in order, to {@code sum} on [from, to). */
    public static void addCombination(double[] sum, double[][] rows, double[] weights, int count, int from, int to) {
        int k = 0;
        for (; k + 4 <= count; k += 4) {
            addFour(sum, rows, weights, k, from, to);
        }
        for (; k < count; k++) {
            addMultiple(sum, rows[k], weights[k], from, to);
        }
    }

    /** Adds {@code weight * row} to {@code sum} on [from, to). */
    public static void addMultiple(double[] sum, double[] row, double weight, int from, int to) {
        for (int i = from; i < to; i++) {
            sum[i] = Math.fma(row[i], weight, sum[i]);
        }
    }

    private static void addFour(double[] sum, double[][] rows, double[] weights, int k, int from, int to) {
        double[] a = rows[k];
        double[] b = rows[k + 1];
        double[] c = rows[k + 2];
        double[] d = rows[k + 3];
        double wa = weights[k];
        double wb = weights[k + 1];
        double wc = weights[k + 2];
        double wd = weights[k + 3];
        for (int i = from; i < to; i++) {
            sum[i] = Math.fma(d[i], wd, Math.fma(c[i], wc, Math.fma(b[i], wb, Math.fma(a[i], wa, sum[i]))));
        }
    }

    /** Replaces each value by its exponential, within two units in the last place. */
    public static void exp(double[] values) {
        double[] reduced = new double[values.length];
        reduce(values, reduced);
        expand(reduced);
        scale(values, reduced);
    }

    /** One exponential, with the same bits. */
    static double exp(double x) {
        return scaled(x, series(reduced(x)));
    }

    private static void reduce(double[] x, double[] r) {
        for (int i = 0; i < x.length; i++) {
            r[i] = reduced(x[i]);
        }
    }

    private static void expand(double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = series(values[i]);
        }
    }

    private static void scale(double[] x, double[] series) {
        for (int i = 0; i < x.length; i++) {
            x[i] = scaled(x[i], series[i]);
        }
    }

    /** The r of x = k log(2) + r, with whole k and |r| at most log(2) / 2. */
    private static double reduced(double x) {
        double k = Math.fma(x, LOG2_E, ROUNDER) - ROUNDER;
        return Math.fma(k, -LN2_LOW, Math.fma(k, -LN2_HIGH, x));
    }

    private static double series(double r) {
        double p = Math.fma(r, 1.0 / 6_227_020_800L, 1.0 / 479_001_600);
        p = Math.fma(r, Math.fma(r, p, 1.0 / 39_916_800), 1.0 / 3_628_800);
        p = Math.fma(r, Math.fma(r, p, 1.0 / 362_880), 1.0 / 40_320);
        p = Math.fma(r, Math.fma(r, p, 1.0 / 5040), 1.0 / 720);
        p = Math.fma(r, Math.fma(r, p, 1.0 / 120), 1.0 / 24);
        p = Math.fma(r, Math.fma(r, p, 1.0 / 6), 0.5);
        return Math.fma(r, Math.fma(r, p, 1), 1);
    }

    /** Multiplies by 2^k, by adding k to the exponent's bits. */
    private static double scaled(double x, double series) {
        long k = Double.doubleToRawLongBits(Math.fma(x, LOG2_E, ROUNDER));
        return Math.abs(x) < 700
                ? Double.longBitsToDouble(Double.doubleToRawLongBits(series) + (k << 52))
                : x < -746 ? 0 : StrictMath.exp(x);
    }
}
