package dev.quadrille.numerics.complex;

import java.util.stream.IntStream;

/**
 * Cylinder functions of orders 0 and 1, for z other than 0 in the first quadrant, edges included. The relative error is
 * about 1e-14, taken near a zero of J against the size of its oscillation.
 */
public record Cylinder(Complex order0, Complex order1) {
    public static final double EULER_GAMMA = 0.5772156649015329;

    private static final double SERIES_RADIUS = 2;
    private static final int SERIES_TERMS = 14;

    /** The integrand's nearest singularity is sqrt(2) off the axis, so this step leaves an error of 1e-18. */
    private static final double STEP = 0.2;

    private static final double[] GAUSSIAN = IntStream.range(0, 33)
            .mapToDouble(m -> (m == 0 ? STEP : 2 * STEP) * StrictMath.exp(-m * m * STEP * STEP))
            .toArray();

    /**
     * The Hankel functions of the first kind, H0(z) and H1(z) + 2i / (pi z). The pole is left out of H1 so that a
     * difference of two such functions loses no digits.
     */
    public static Cylinder hankelWithoutPole(Complex z) {
        if (z.abs() <= SERIES_RADIUS) {
            return hankelSeries(z);
        }
        Cylinder h = hankelIntegral(z);
        return new Cylinder(h.order0, h.order1.plus(pole(z)));
    }

    /** The Bessel functions J0(z) and J1(z), for Im z up to 200. The time grows with |z|. */
    public static Cylinder bessel(Complex z) {
        // Miller's recurrence downwards gives them up to a factor, which exp(-iz) = J0 + 2 sum of (-i)^n Jn fixes.
        double size = z.abs();
        int start = size < 1e-3 ? 6 : (int) (size + 12 * Math.cbrt(size) + 10);
        Complex twoOverZ = z.inverse().times(2);
        Complex above = Complex.ZERO;
        Complex current = Complex.real(1e-150);
        Complex sum = Complex.ZERO;
        for (int n = start; n > 0; n--) {
            sum = new Complex(sum.im() + current.im(), -sum.re() - current.re());
            Complex below = current.times(twoOverZ).times(n).minus(above);
            above = current;
            current = below;
        }
        Complex total = sum.times(2).plus(current);
        Complex factor = Complex.polar(StrictMath.exp(z.im()), -z.re()).times(total.inverse());
        return new Cylinder(current.times(factor), above.times(factor));
    }

    private static Complex pole(Complex z) {
        return z.inverse().times(new Complex(0, 2 / Math.PI));
    }

    /** The ascending series of J + iY, whose coefficients hold the harmonic numbers. */
    private static Cylinder hankelSeries(Complex z) {
        Complex half = z.times(0.5);
        Complex ratio = half.times(half).times(-1);
        Complex twoIOverPi = new Complex(0, 2 / Math.PI);
        Complex logarithm = half.log().plus(EULER_GAMMA).times(twoIOverPi).plus(1);
        Complex term = Complex.ONE;
        Complex h0 = Complex.ZERO;
        Complex h1 = Complex.ZERO;
        double harmonic = 0;
        for (int m = 1; m <= SERIES_TERMS; m++) {
            h0 = h0.plus(term.times(logarithm.minus(twoIOverPi.times(harmonic))));
            h1 = h1.plus(term.times(logarithm.minus(twoIOverPi.times(harmonic + 0.5 / m)))
                    .times(1.0 / m));
            harmonic += 1.0 / m;
            term = term.times(ratio).times(1.0 / (m * m));
        }
        return new Cylinder(h0, h1.times(half));
    }

    /** Hankel's integrals of exp(-s^2) s^(2n) (1 + i s^2 / 2z)^(n - 1/2) over the real line, by the trapezoidal rule. */
    private static Cylinder hankelIntegral(Complex z) {
        Complex slope = z.inverse().times(new Complex(0, 0.5));
        ComplexVector sums = new ComplexVector(2);
        for (int m = GAUSSIAN.length - 1; m >= 0; m--) {
            double square = m * m * STEP * STEP;
            Complex root = root(slope.times(square).plus(1));
            sums.add(0, root.inverse().times(GAUSSIAN[m]));
            sums.add(1, root.times(GAUSSIAN[m] * square));
        }
        Complex wave = Complex.polar(StrictMath.exp(-z.im()) / Math.PI, z.re())
                .times(new Complex(1, -1))
                .times(root(z).inverse());
        return new Cylinder(wave.times(sums.get(0)), wave.times(sums.get(1)).times(new Complex(0, -2)));
    }

    /** The square root in the right half-plane. */
    private static Complex root(Complex z) {
        double re = Math.sqrt(0.5 * (z.abs() + z.re()));
        return new Complex(re, 0.5 * z.im() / re);
    }
}
