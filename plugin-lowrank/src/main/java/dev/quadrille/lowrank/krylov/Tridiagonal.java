package dev.quadrille.lowrank.krylov;

import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;

/** A symmetric, positive semidefinite tridiagonal matrix T, with the factors of I + T = L D L'. Immutable. */
public final class Tridiagonal {
    private final double[] diagonal;
    private final double[] beside;
    private final double[] pivots;

    /** @param beside entry j couples j with j - 1; the first is 0 */
    Tridiagonal(double[] diagonal, double[] beside) {
        this.diagonal = diagonal;
        this.beside = beside;
        pivots = new double[diagonal.length];
        for (int j = 0; j < pivots.length; j++) {
            pivots[j] = Math.max(1, 1 + diagonal[j] - beside[j] * multiplier(j));
        }
    }

    public double pivot(int j) {
        return pivots[j];
    }

    /** The entry of L left of its diagonal. */
    public double multiplier(int j) {
        return j == 0 ? 0 : beside[j] / pivots[j - 1];
    }

    /** log det(I + T). */
    public double logDeterminant() {
        double sum = 0;
        for (double pivot : pivots) {
            sum += StrictMath.log(pivot);
        }
        return sum;
    }

    /** A new array: (I + T)^-1 b. */
    public double[] solve(double[] b) {
        double[] x = b.clone();
        for (int j = 1; j < x.length; j++) {
            x[j] -= multiplier(j) * x[j - 1];
        }
        for (int j = x.length - 1; j >= 0; j--) {
            x[j] = x[j] / pivots[j] - (j + 1 < x.length ? multiplier(j + 1) * x[j + 1] : 0);
        }
        return x;
    }

    /** The diagonal of (I + T)^-1. */
    double[] inverseDiagonal() {
        double[] inverse = new double[pivots.length];
        for (int j = inverse.length - 1; j >= 0; j--) {
            inverse[j] = 1 / pivots[j]
                    + (j + 1 < inverse.length ? multiplier(j + 1) * multiplier(j + 1) * inverse[j + 1] : 0);
        }
        return inverse;
    }

    /** The eigenvalues, largest first, by QR steps with Wilkinson's shift, which suit a matrix that falls along its diagonal. */
    public double[] eigenvalues() {
        double[] d = diagonal.clone();
        double[] e = beside.clone();
        for (int last = d.length - 1, steps = 0; last > 0 && steps < 60 * d.length; steps++) {
            int first = last;
            while (first > 0 && Math.abs(e[first]) > 1e-17 * (Math.abs(d[first - 1]) + Math.abs(d[first]))) {
                first--;
            }
            if (first == last) {
                last--;
            } else {
                chase(d, e, first, last);
            }
        }
        Arrays.sort(Vectors.scale(d, -1));
        return Vectors.scale(d, -1);
    }

    private static void chase(double[] d, double[] e, int first, int last) {
        double half = (d[last - 1] - d[last]) / 2;
        double shift =
                d[last] - e[last] * e[last] / (half + Math.copySign(Math.sqrt(half * half + e[last] * e[last]), half));
        double x = d[first] - shift;
        double bulge = e[first + 1];
        for (int k = first; k < last && bulge != 0; k++) {
            double radius = Math.sqrt(x * x + bulge * bulge);
            double c = x / radius;
            double s = bulge / radius;
            if (k > first) {
                e[k] = radius;
            }
            double mixed = (d[k + 1] - d[k]) * s + 2 * c * e[k + 1];
            d[k] += s * mixed;
            d[k + 1] -= s * mixed;
            e[k + 1] = c * mixed - e[k + 1];
            x = e[k + 1];
            if (k + 1 < last) {
                bulge = s * e[k + 2];
                e[k + 2] *= c;
            }
        }
    }
}
