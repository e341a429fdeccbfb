package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.kernel.Loops;

/** Real matrices as arrays of rows. */
public final class Rows {
    private Rows() {}

    /** The product with a vector, which may be shorter than the rows and is then taken to go on with zeros. */
    public static double[] times(double[][] rows, double[] vector) {
        double[] products = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            double sum = 0;
            for (int j = 0; j < vector.length; j++) {
                sum += rows[i][j] * vector[j];
            }
            products[i] = sum;
        }
        return products;
    }

    /** The sum of the rows, each times its weight. */
    static double[] combine(double[][] rows, double[] weights) {
        double[] sum = new double[rows[0].length];
        Loops.addCombination(sum, rows, weights, rows.length, 0, sum.length);
        return sum;
    }
}
