package dev.quadrille.lowrank.krylov;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Saad and Schultz's GMRES from a zero start, without restarts.
 *
 * @param residuals the relative residual after each iteration
 */
public record Gmres(double[] solution, double[] residuals) {
    /** Solves with a matrix whose products are new arrays. */
    public static Gmres solve(UnaryOperator<double[]> matrix, double[] b, double tolerance, int most) {
        double norm = Vectors.norm(b);
        Basis basis = new Basis();
        basis.include(b.clone(), 0);
        double[][] triangle = new double[most][];
        double[] cosines = new double[most];
        double[] sines = new double[most];
        double[] right = new double[most + 1];
        double[] residuals = new double[most];
        right[0] = norm;
        int count = 0;
        for (; count < Math.min(most, basis.size()) && Math.abs(right[count]) > tolerance * norm; count++) {
            double[] column = Arrays.copyOf(basis.include(matrix.apply(basis.get(count)), 0), count + 2);
            for (int k = 0; k <= count; k++) {
                if (k == count) {
                    double radius = StrictMath.hypot(column[k], column[k + 1]);
                    cosines[k] = column[k] / radius;
                    sines[k] = column[k + 1] / radius;
                    rotate(right, k, cosines[k], sines[k]);
                }
                rotate(column, k, cosines[k], sines[k]);
            }
            triangle[count] = column;
            residuals[count] = Math.abs(right[count + 1]) / norm;
        }
        double[] weights = Arrays.copyOf(right, count);
        for (int j = count - 1; j >= 0; j--) {
            weights[j] /= triangle[j][j];
            for (int i = 0; i < j; i++) {
                weights[i] -= triangle[j][i] * weights[j];
            }
        }
        return new Gmres(Vectors.combination(weights, basis.vectors(), b.length), Arrays.copyOf(residuals, count));
    }

    private static void rotate(double[] x, int k, double cosine, double sine) {
        double upper = x[k];
        x[k] = cosine * upper + sine * x[k + 1];
        x[k + 1] = cosine * x[k + 1] - sine * upper;
    }
}
