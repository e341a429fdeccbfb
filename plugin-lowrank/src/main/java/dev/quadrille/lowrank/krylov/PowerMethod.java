package dev.quadrille.lowrank.krylov;

import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The norm of a matrix, for error bounds. */
public final class PowerMethod {
    /** A matrix by its products. */
    public interface Matrix {
        /** A new array: the matrix, or its transpose, times x. */
        double[] times(double[] x, boolean transposed);
    }

    private PowerMethod() {}

    /** An estimate from below, doubled. The start is smooth and rough at once. */
    public static double norm(Matrix matrix, int size) {
        double[] x = Vectors.gaussian(size, new SplittableRandom(0));
        Arrays.setAll(x, i -> x[i] + 1);
        double[] iterate = x;
        double norm = 0;
        for (int k = 0; k < 12 && size > 0; k++) {
            iterate = matrix.times(Vectors.scale(iterate, 1 / Vectors.norm(iterate)), k % 2 == 1);
            double before = norm;
            norm = Vectors.norm(iterate);
            if (k > 1 && !(norm > 1.02 * before)) {
                break;
            }
        }
        return 2 * norm;
    }
}
