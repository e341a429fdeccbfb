package dev.quadrille.quadrature.smolyak;

import dev.quadrille.quadrature.grid.Tensors;

/**
 * A two-level orthogonal array. In row r a dimension changes sign if r and its column share an odd number of bits, so
 * a term cancels over the rows unless the exclusive or of its odd dimensions' columns is zero.
 *
 * @param rows a power of two
 */
record SignArray(int rows, int[] columns) {
    /** The mean square of a term is modelled as falling by this factor, times the importance, for each odd dimension. */
    private static final double ENERGY = 0.3;

    /**
     * Chooses the columns one by one, as for a lattice rule: each dimension, the most important first, takes the column
     * on which the least energy of earlier terms falls. With 2^d rows all signs are combined.
     */
    static SignArray of(int rows, double[] importance) {
        double[] energy = new double[rows];
        energy[0] = 1;
        int[] columns = new int[importance.length];
        for (int j : Tensors.descending(importance)) {
            int best = 1;
            for (int column = 2; column < rows; column++) {
                best = energy[column] < energy[best] ? column : best;
            }
            columns[j] = best;
            // The sum is kept at 1. A dimension that seems inert still must not share a free column.
            double share = ENERGY * Math.max(importance[j], 1e-12);
            double[] before = energy.clone();
            for (int column = 0; column < rows; column++) {
                energy[column] = (before[column] + share * before[column ^ best]) / (1 + share);
            }
        }
        return new SignArray(rows, columns);
    }

    boolean flips(int row, int dimension) {
        return Integer.bitCount(row & columns[dimension]) % 2 == 1;
    }
}
