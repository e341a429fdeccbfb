package dev.quadrille.numerics.complex;

/** Complex numbers with their parts in two arrays, which loops can vectorise. The arrays are shared, not copied. */
public final class ComplexVector {
    public final double[] re;
    public final double[] im;

    /** Zeros. */
    public ComplexVector(int size) {
        this(new double[size], new double[size]);
    }

    public ComplexVector(double[] re, double[] im) {
        this.re = re;
        this.im = im;
    }

    public int size() {
        return re.length;
    }

    public Complex get(int i) {
        return new Complex(re[i], im[i]);
    }

    public void set(int i, Complex z) {
        re[i] = z.re();
        im[i] = z.im();
    }

    public void add(int i, Complex z) {
        re[i] += z.re();
        im[i] += z.im();
    }

    /** Sets each entry to exp(i angle), within 1e-15 for angles up to 1e9. The loops are short, so they vectorise. */
    public void setPhases(double[] angles) {
        quarterOfRemainder(angles, re);
        sine(re, im);
        cosine(re);
        quadruple(re, im);
    }

    private static void quarterOfRemainder(double[] angles, double[] quarters) {
        for (int i = 0; i < quarters.length; i++) {
            // Adding 1.5 * 2^52 rounds to a whole number.
            double turns = Math.fma(angles[i], 0.5 / Math.PI, 0x1.8p52) - 0x1.8p52;
            quarters[i] = Math.fma(turns, -0x1.1a62633145c07p-54, Math.fma(turns, -Math.PI / 2, 0.25 * angles[i]));
        }
    }

    private static void sine(double[] x, double[] sines) {
        for (int i = 0; i < x.length; i++) {
            double s = x[i] * x[i];
            double p = Math.fma(s, -1.0 / 1_307_674_368_000L, 1.0 / 6_227_020_800L);
            p = Math.fma(s, Math.fma(s, p, -1.0 / 39_916_800), 1.0 / 362_880);
            p = Math.fma(s, Math.fma(s, p, -1.0 / 5040), 1.0 / 120);
            sines[i] = x[i] * Math.fma(s, Math.fma(s, p, -1.0 / 6), 1);
        }
    }

    private static void cosine(double[] x) {
        for (int i = 0; i < x.length; i++) {
            double s = x[i] * x[i];
            double p = Math.fma(s, 1.0 / 20_922_789_888_000L, -1.0 / 87_178_291_200L);
            p = Math.fma(s, Math.fma(s, p, 1.0 / 479_001_600), -1.0 / 3_628_800);
            p = Math.fma(s, Math.fma(s, p, 1.0 / 40_320), -1.0 / 720);
            x[i] = Math.fma(s, Math.fma(s, Math.fma(s, p, 1.0 / 24), -0.5), 1);
        }
    }

    private static void quadruple(double[] cosines, double[] sines) {
        for (int i = 0; i < cosines.length; i++) {
            double c = (cosines[i] - sines[i]) * (cosines[i] + sines[i]);
            double s = 2 * cosines[i] * sines[i];
            cosines[i] = (c - s) * (c + s);
            sines[i] = 2 * c * s;
        }
    }
}
