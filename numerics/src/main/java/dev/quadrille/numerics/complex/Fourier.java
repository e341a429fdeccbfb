package dev.quadrille.numerics.complex;

/** Fourier series of real samples at the angles 2 pi i / size. Threads may share this. */
public final class Fourier {
    private final int size;
    private final ComplexVector roots;

    /** For a size that is a power of two. */
    public Fourier(int size) {
        this.size = size;
        roots = new ComplexVector(size / 2);
        for (int i = 0; i < size / 2; i++) {
            roots.set(i, Complex.polar(1, 2 * Math.PI * i / size));
        }
    }

    /** The coefficients of 1, cos t, sin t, cos 2t, sin 2t, ... below the frequency size / 2. */
    public double[] series(double[] samples) {
        double[] re = new double[size];
        double[] im = new double[size];
        for (int i = 0; i < size; i++) {
            re[Integer.reverse(i) >>> (Integer.numberOfLeadingZeros(size) + 1)] = samples[i];
        }
        for (int half = 1; half < size; half *= 2) {
            for (int from = 0; from < size; from += 2 * half) {
                butterflies(re, im, from, half);
            }
        }
        double[] series = new double[size - 1];
        series[0] = re[0] / size;
        for (int m = 1; m < size / 2; m++) {
            series[2 * m - 1] = 2 * re[m] / size;
            series[2 * m] = 2 * im[m] / size;
        }
        return series;
    }

    /** The sum of such a series, of any odd length, at one angle. */
    public static double sum(double[] series, double angle) {
        Complex turn = Complex.polar(1, angle);
        double re = 0;
        double im = 0;
        for (int m = series.length / 2; m > 0; m--) {
            double a = re + series[2 * m - 1];
            double b = im - series[2 * m];
            re = a * turn.re() - b * turn.im();
            im = a * turn.im() + b * turn.re();
        }
        return series[0] + re;
    }

    private void butterflies(double[] re, double[] im, int from, int half) {
        int step = size / (2 * half);
        for (int i = from, root = 0; i < from + half; i++, root += step) {
            double a = re[i + half] * roots.re[root] - im[i + half] * roots.im[root];
            double b = re[i + half] * roots.im[root] + im[i + half] * roots.re[root];
            re[i + half] = re[i] - a;
            im[i + half] = im[i] - b;
            re[i] += a;
            im[i] += b;
        }
    }
}
