package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.complex.ComplexVector;
import dev.quadrille.numerics.kernel.Loops;
import java.util.Arrays;

/**
 * A part of one block's kernel: a {@link Factor} times a function of distance. That function combines g and q of the
 * media (see {@link Green}) and the pole 1 / (2 pi rho^2). Immutable once its equation is built.
 */
final class Term {
    /** The row of the pole, after those of both media. */
    static final int POLE = 2 * Green.ROWS;

    final int row;
    final int column;
    final Factor factor;

    /** What each real row is multiplied by. */
    private final ComplexVector weights = new ComplexVector(POLE + 1);

    Term(int row, int column, Factor factor) {
        this.row = row;
        this.column = column;
        this.factor = factor;
    }

    /** Adds a multiple of a side's g. */
    Term value(int side, Complex weight) {
        return add(side * Green.ROWS, weight);
    }

    /** Adds a multiple of a side's -g' / rho. */
    Term gradient(int side, Medium medium, Complex weight) {
        weights.add(POLE, weight);
        return add(side * Green.ROWS + 2, weight.times(medium.squared()));
    }

    private Term add(int realRow, Complex weight) {
        weights.add(realRow, weight);
        weights.add(realRow + 1, weight.times(Complex.I));
        return this;
    }

    Complex poleWeight() {
        return weights.get(POLE);
    }

    /** The function without the pole, at one place of the rows. */
    Complex regularPart(double[] rows) {
        Complex sum = Complex.ZERO;
        for (int k = 0; k < POLE; k++) {
            sum = sum.plus(weights.get(k).times(rows[k]));
        }
        return sum;
    }

    /** The function at the first {@code count} places of the rows. */
    void evaluate(double[][] rows, int count, ComplexVector function) {
        combine(rows, weights.re, count, function.re);
        combine(rows, weights.im, count, function.im);
    }

    private static void combine(double[][] rows, double[] weights, int count, double[] sum) {
        Arrays.fill(sum, 0, count, 0);
        for (int k = 0; k < weights.length; k++) {
            if (weights[k] != 0) {
                Loops.addMultiple(sum, rows[k], weights[k], 0, count);
            }
        }
    }
}
