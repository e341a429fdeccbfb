package dev.quadrille.laplace;

import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.kernel.Loops;

/** I + the sum of v c c' over some columns c, as a Cholesky factor. Updating the factor keeps I's digits beside huge terms. */
final class Covariance {
    /** The factor's columns, from the diagonal down. */
    private final double[][] factor;

    Covariance(int size) {
        factor = new double[size][size];
        for (int i = 0; i < size; i++) {
            factor[i][i] = 1;
        }
    }

    /** Adds variance times column times its transpose, by Givens rotations. */
    void add(double variance, double[] column) {
        double[] rest = Vectors.scale(column.clone(), Math.sqrt(variance));
        for (int k = 0; k < rest.length; k++) {
            double[] own = factor[k];
            double length = Math.sqrt(own[k] * own[k] + rest[k] * rest[k]);
            double cos = own[k] / length;
            double sin = rest[k] / length;
            for (int i = k; i < rest.length; i++) {
                double before = own[i];
                own[i] = cos * before + sin * rest[i];
                rest[i] = cos * rest[i] - sin * before;
            }
        }
    }

    /** L^-1 x. */
    double[] whiten(double[] x) {
        double[] y = x.clone();
        for (int k = 0; k < y.length; k++) {
            y[k] /= factor[k][k];
            Loops.addMultiple(y, factor[k], -y[k], k + 1, y.length);
        }
        return y;
    }

    /** (L L')^-1 x. */
    double[] solve(double[] x) {
        double[] y = whiten(x);
        for (int k = y.length - 1; k >= 0; k--) {
            for (int i = k + 1; i < y.length; i++) {
                y[k] -= factor[k][i] * y[i];
            }
            y[k] /= factor[k][k];
        }
        return y;
    }
}
