package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.complex.Cylinder;
import org.jspecify.annotations.Nullable;

/**
 * The fundamental solution for all wavenumbers k of one phase, as functions of |k| rho. They are g = i H0(k rho) / 4
 * and q, where -g' / rho = k^2 q + 1 / (2 pi rho^2). Rows hold Re g, Im g, Re q and Im q. Threads may share this.
 */
final class Green {
    static final int ROWS = Piecewise.FUNCTIONS;

    /** The window is 1 - O(s^FLATNESS) near s = (Im k rho / WIDTH)^2 = 0, and falls like exp(-s). */
    private static final int FLATNESS = 6;

    /** A narrower window needs more nodes; a wider one lets J grow until its rounding shows above 1e-12. */
    private static final double WIDTH = 3.6;

    private static final double WINDOW_ENDS = 36;

    private final Complex phase;
    private final Piecewise functions = new Piecewise(this::functionsAt);

    /** What multiplies log(rho^2) in each function. For a real k that is its imaginary part over -pi. */
    private final @Nullable Piecewise logarithmicParts;

    /** @param phase k / |k| */
    Green(Complex phase) {
        this.phase = phase;
        logarithmicParts = phase.im() == 0 ? null : new Piecewise(this::logarithmicPartsAt);
    }

    /** Writes the functions, or with {@code slopes} their derivatives by rho, into four rows from {@code first} on. */
    void evaluate(boolean slopes, double k, double[] rho, int count, double[][] rows, int first) {
        evaluate(functions, slopes, k, rho, count, rows, first);
    }

    /**
     * As {@link #evaluate}, but under Kress's rule: {@code step} times each function, plus {@code corrections} times
     * its logarithmic part. The last four rows are overwritten.
     */
    void weigh(
            boolean slopes,
            double k,
            double[] rho,
            double step,
            double[] corrections,
            int count,
            double[][] rows,
            int first) {
        evaluate(slopes, k, rho, count, rows, first);
        if (logarithmicParts == null) {
            correctReal(rows[first], rows[first + 1], step, corrections, count);
            correctReal(rows[first + 2], rows[first + 3], step, corrections, count);
            return;
        }
        int spare = rows.length - ROWS;
        evaluate(logarithmicParts, slopes, k, rho, count, rows, spare);
        for (int f = 0; f < ROWS; f++) {
            correct(rows[first + f], rows[spare + f], step, corrections, count);
        }
    }

    private static void evaluate(
            Piecewise table, boolean slopes, double k, double[] rho, int count, double[][] rows, int first) {
        if (slopes) {
            table.slopes(k, rho, count, rows, first);
        } else {
            table.values(k, rho, count, rows, first);
        }
    }

    private static void correctReal(double[] re, double[] im, double step, double[] corrections, int count) {
        for (int p = 0; p < count; p++) {
            re[p] = Math.fma(re[p], step, corrections[p] * im[p] * (-1 / Math.PI));
            im[p] *= step;
        }
    }

    private static void correct(double[] values, double[] parts, double step, double[] corrections, int count) {
        for (int p = 0; p < count; p++) {
            values[p] = Math.fma(values[p], step, corrections[p] * parts[p]);
        }
    }

    private double[] functionsAt(double x) {
        Complex z = phase.times(x);
        return scaled(Cylinder.hankelWithoutPole(z), z, new Complex(0, 0.25));
    }

    /** In an absorber J grows as fast as H decays, and would swamp it; so it is split off only near the singularity. */
    private double[] logarithmicPartsAt(double x) {
        Complex z = phase.times(x);
        if (z.im() > WINDOW_ENDS) {
            return new double[ROWS];
        }
        double s = z.im() * z.im() / (WIDTH * WIDTH);
        double series = 1;
        for (int n = FLATNESS - 1; n > 0; n--) {
            series = 1 + series * s / n;
        }
        return scaled(Cylinder.bessel(z), z, Complex.real(-StrictMath.exp(-s) * series / (4 * Math.PI)));
    }

    private static double[] scaled(Cylinder cylinder, Complex z, Complex factor) {
        Complex g = cylinder.order0().times(factor);
        Complex q = cylinder.order1().times(z.inverse()).times(factor);
        return new double[] {g.re(), g.im(), q.re(), q.im()};
    }
}
