package dev.quadrille.helmholtz.boundary;

import static dev.quadrille.numerics.complex.ComplexLu.IMAGINARY;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.complex.ComplexLu;
import dev.quadrille.numerics.complex.ComplexVector;
import java.util.Arrays;
import java.util.List;

/** An equation's matrix A on a curve, and its derivative. Field f of node j is unknown number fields * j + f. */
final class Matrix {
    final ComplexLu lu;

    private final Pairs pairs = new Pairs();
    private final double[][] rows = Pairs.newRows();
    private final ComplexVector function = new ComplexVector(Pairs.BATCH);
    private final int[] below = new int[Pairs.BATCH];
    private final int[] above = new int[Pairs.BATCH];

    /** A solution z and an adjoint solution l; l' A z is differentiated. */
    record Sandwich(ComplexVector left, ComplexVector right) {}

    Matrix(ComplexLu lu) {
        this.lu = lu;
    }

    void assemble(Equation equation, Curve curve) {
        int fields = equation.fields();
        pairs.rewind();
        while (pairs.advance(curve)) {
            pairs.weigh(false, equation, curve.nodes.step, rows);
            locate(fields);
            int previous = -1;
            for (Term term : equation.terms) {
                term.evaluate(rows, pairs.count, function);
                int block = lu.at(term.row, term.column);
                scatter(term.factor, block, block == previous);
                previous = block;
            }
        }
        assembleDiagonal(equation, curve);
    }

    private void locate(int fields) {
        for (int p = 0; p < pairs.count; p++) {
            below[p] = lu.at(fields * pairs.targets[p], fields * pairs.sources[p]);
            above[p] = lu.at(fields * pairs.sources[p], fields * pairs.targets[p]);
        }
    }

    /** Sets a block's entries, or adds to them if the term before was the same block's. */
    private void scatter(Factor factor, int block, boolean add) {
        double[] a = lu.entries(), re = function.re, im = function.im;
        double[] direct = pairs.factor(factor);
        double[] mirrored = pairs.factor(factor.mirror());
        double sign = factor.mirrorSign();
        for (int p = 0; p < pairs.count; p++) {
            put(a, block + below[p], re[p] * direct[p], im[p] * direct[p], add);
            double mirror = sign * mirrored[p];
            put(a, block + above[p], re[p] * mirror, im[p] * mirror, add);
        }
    }

    private static void put(double[] a, int at, double re, double im, boolean add) {
        a[at] = add ? a[at] + re : re;
        a[at + IMAGINARY] = add ? a[at + IMAGINARY] + im : im;
    }

    private void assembleDiagonal(Equation equation, Curve curve) {
        int fields = equation.fields();
        List<Diagonal> diagonals = Diagonal.of(equation, curve.nodes);
        for (int j = 0; j < curve.nodes.count; j++) {
            for (int row = 0; row < fields; row++) {
                for (int column = 0; column < fields; column++) {
                    lu.set(
                            fields * j + row,
                            fields * j + column,
                            row == column ? equation.identity.get(row) : Complex.ZERO);
                }
            }
            double square = curve.squaredSpeed(j);
            double logarithm = StrictMath.log(square);
            for (Diagonal diagonal : diagonals) {
                int row = fields * j + diagonal.term().row;
                int column = fields * j + diagonal.term().column;
                lu.set(row, column, lu.get(row, column).plus(diagonal.entry(square, logarithm, curve.bend[j])));
            }
        }
    }

    /** Adds the derivative of the sandwiches' Re(l' A z) by the curve. The factors are not disturbed. */
    void differentiate(Equation equation, Curve curve, List<Sandwich> sandwiches, Curve.Sensitivity by) {
        double[][] slopeRows = Pairs.newRows();
        ComplexVector slope = new ComplexVector(Pairs.BATCH);
        double[] byRho = new double[Pairs.BATCH];
        double[][] byFactors = new double[Factor.values().length][Pairs.BATCH];
        pairs.rewind();
        while (pairs.advance(curve)) {
            pairs.weigh(false, equation, curve.nodes.step, rows);
            pairs.weigh(true, equation, curve.nodes.step, slopeRows);
            Arrays.fill(byRho, 0);
            Arrays.stream(byFactors).forEach(row -> Arrays.fill(row, 0));
            for (Term term : equation.terms) {
                term.evaluate(rows, pairs.count, function);
                term.evaluate(slopeRows, pairs.count, slope);
                for (Sandwich sandwich : sandwiches) {
                    gather(term, equation.fields(), sandwich, false, slope, byRho, byFactors);
                    gather(term, equation.fields(), sandwich, true, slope, byRho, byFactors);
                }
            }
            pairs.pullBack(curve, byRho, byFactors, by);
        }
        for (Diagonal diagonal : Diagonal.of(equation, curve.nodes)) {
            for (Sandwich sandwich : sandwiches) {
                for (int j = 0; j < curve.nodes.count; j++) {
                    diagonal.differentiate(curve, j, weight(diagonal.term(), equation.fields(), sandwich, j, j), by);
                }
            }
        }
    }

    private void gather(
            Term term,
            int fields,
            Sandwich sandwich,
            boolean mirrored,
            ComplexVector slope,
            double[] byRho,
            double[][] byFactors) {
        int[] targets = mirrored ? pairs.sources : pairs.targets;
        int[] sources = mirrored ? pairs.targets : pairs.sources;
        Factor factor = mirrored ? term.factor.mirror() : term.factor;
        double sign = mirrored ? term.factor.mirrorSign() : 1;
        double[] values = pairs.factor(factor);
        double[] byValues = factor.in(byFactors);
        for (int p = 0; p < pairs.count; p++) {
            Complex weight = weight(term, fields, sandwich, targets[p], sources[p]);
            byRho[p] += sign * values[p] * weight.times(slope.get(p)).re();
            byValues[p] += sign * weight.times(function.get(p)).re();
        }
    }

    private static Complex weight(Term term, int fields, Sandwich sandwich, int target, int source) {
        return sandwich.left.get(fields * target + term.row).times(sandwich.right.get(fields * source + term.column));
    }
}
