package dev.quadrille.numerics.covariance;

import java.util.Arrays;

/**
 * Eigenvalues, largest first, with orthonormal vectors.
 *
 * @param vectors one for each value
 */
record Eigenpairs(double[] values, double[][] vectors) {
    /** Below this share of the largest, an eigenvalue is rounding. */
    static final double NOISE = 1e-13;

    private static final double SAME = 1e-7;

    /** One past the last eigenvalue that equals the given one. */
    int endOfRepeats(int first) {
        int end = first + 1;
        while (end < values.length && values[end - 1] - values[end] <= SAME * values[end]) {
            end++;
        }
        return end;
    }

    /** How many eigenvalues stand clear of rounding. */
    int rank() {
        return (int) Arrays.stream(values)
                .filter(value -> value > Math.max(0, NOISE * values[0]))
                .count();
    }
}
