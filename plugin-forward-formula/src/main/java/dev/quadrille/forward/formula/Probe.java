package dev.quadrille.forward.formula;

import dev.quadrille.numerics.formula.Formula;
import java.util.Arrays;

/**
 * One output. Its formula's variables are all parameters, then all columns of the study.
 *
 * @param columns the indices of the columns that the formula uses
 * @param coordinates this probe's values in those columns
 */
record Probe(Formula formula, int[] columns, double[] coordinates) {
    /** The output, given values that begin with the parameters; the columns' places are overwritten. */
    double evaluate(double[] values) {
        for (int c = 0; c < columns.length; c++) {
            values[columns[c]] = coordinates[c];
        }
        return formula.evaluate(values);
    }

    /** The value in a column that the formula uses. */
    double coordinate(int column) {
        return coordinates[Arrays.binarySearch(columns, column)];
    }
}
