package dev.quadrille.elliptic;

import java.util.Arrays;
import java.util.BitSet;

/** A linear map as a list of entries. It is filled once, and only then shared between threads. */
final class SparseMap {
    private int[] rows = new int[8];
    private int[] columns = new int[8];
    private double[] values = new double[8];
    private int size;

    /** Entries at the same place add up. */
    void add(int row, int column, double value) {
        if (size == values.length) {
            rows = Arrays.copyOf(rows, 2 * size);
            columns = Arrays.copyOf(columns, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        rows[size] = row;
        columns[size] = column;
        values[size++] = value;
    }

    /** Adds the map's product with x to y. A row's consecutive entries are summed with Kahan's compensation. */
    void apply(double[] x, double[] y) {
        double excess = 0;
        for (int k = 0; k < size; k++) {
            int row = rows[k];
            double term = values[k] * x[columns[k]] - (k > 0 && rows[k - 1] == row ? excess : 0);
            double sum = y[row] + term;
            excess = (sum - y[row]) - term;
            y[row] = sum;
        }
    }

    /** As {@link #apply}, with every term taken positive: the scale of its rounding errors. */
    void applyMagnitudes(double[] x, double[] y) {
        for (int k = 0; k < size; k++) {
            y[rows[k]] += Math.abs(values[k] * x[columns[k]]);
        }
    }

    /** Adds the transpose's product with y to x. */
    void applyTransposed(double[] y, double[] x) {
        for (int k = 0; k < size; k++) {
            x[columns[k]] += values[k] * y[rows[k]];
        }
    }

    /** The columns that have an entry. */
    BitSet columnsInUse() {
        BitSet used = new BitSet();
        Arrays.stream(columns, 0, size).forEach(used::set);
        return used;
    }
}
