package dev.quadrille.numerics.sparse;

import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The diagonal of A^-1 M A^-1, exactly, at the cost of a few factorisations. It is minus the derivative of the diagonal
 * of (A + e M)^-1 at e = 0. Takahashi's recurrence finds the inverse on each front from that on its parent, and every
 * matrix here carries its derivative.
 */
public final class SelectedInverse {
    private record Dual(double[][] value, double[][] slope, int columns) {
        Dual block(int top, int bottom, int left, int right) {
            return new Dual(
                    Matrices.block(value, top, bottom, left, right),
                    Matrices.block(slope, top, bottom, left, right),
                    right - left);
        }

        Dual transpose() {
            return new Dual(Matrices.transpose(value, columns), Matrices.transpose(slope, columns), value.length);
        }

        /** Adds a b in place. */
        Dual plus(Dual a, Dual b) {
            Vectors.addCombinations(value, a.value, b.value);
            Vectors.addCombinations(Vectors.addCombinations(slope, a.slope, b.value), a.value, b.slope);
            return this;
        }

        Dual times(Dual b) {
            return new Dual(new double[value.length][b.columns], new double[value.length][b.columns], b.columns)
                    .plus(this, b);
        }

        Dual negate() {
            return new Dual(Matrices.scale(value, -1), Matrices.scale(slope, -1), columns);
        }

        Dual invert() {
            double[][] inverse = Matrices.invert(value);
            double[][] change = Vectors.combinations(Vectors.combinations(inverse, slope, columns), inverse, columns);
            return new Dual(inverse, Matrices.scale(change, -1), columns);
        }
    }

    /** Of a front [A B; B' D], A^-1 and -A^-1 B. */
    private record Eliminated(DenseFronts.Part part, Dual inverse, Dual right) {}

    private final DenseFronts fronts;
    private final Deque<Eliminated> eliminated = new ArrayDeque<>();
    private final double[] diagonal;

    private SelectedInverse(SparseMatrix a) {
        fronts = new DenseFronts(a.pattern());
        diagonal = new double[a.diagonal().length];
    }

    /** For symmetric matrices with one pattern, of which A is positive definite. */
    public static double[] sandwichDiagonal(SparseMatrix a, SparseMatrix m) {
        SelectedInverse inverse = new SelectedInverse(a);
        inverse.eliminate(a, m);
        inverse.descend(new Dual(new double[0][], new double[0][], 0));
        return inverse.diagonal;
    }

    private void eliminate(SparseMatrix a, SparseMatrix m) {
        Deque<DenseFronts.Update> values = new ArrayDeque<>();
        Deque<DenseFronts.Update> slopes = new ArrayDeque<>();
        for (DenseFronts.Part part : fronts.parts) {
            int p = part.pivots();
            int n = part.nodes().length;
            Dual front = new Dual(fronts.assemble(part, a, values), fronts.assemble(part, m, slopes), n);
            Dual inverse = front.block(0, p, 0, p).invert();
            Dual right = inverse.times(front.block(0, p, p, n)).negate();
            Dual update = front.block(p, n, p, n).plus(front.block(p, n, 0, p), right);
            values.push(new DenseFronts.Update(part, update.value));
            slopes.push(new DenseFronts.Update(part, update.slope));
            eliminated.push(new Eliminated(part, inverse, right));
        }
    }

    /** Takes the subtree of the last part that is left, given the inverse on that part's border. */
    private void descend(Dual border) {
        Eliminated front = eliminated.pop();
        DenseFronts.Part part = front.part;
        Dual across = front.right.times(border);
        Dual own = front.inverse.plus(across, front.right.transpose());
        for (int i = 0; i < part.pivots(); i++) {
            diagonal[part.nodes()[i]] = -own.slope[i][i];
        }
        if (part.children() > 0) {
            Dual below = across.transpose();
            double[][] value = Matrices.stack(beside(own.value, across.value), beside(below.value, border.value));
            double[][] slope = Matrices.stack(beside(own.slope, across.slope), beside(below.slope, border.slope));
            for (int k = 0; k < part.children(); k++) {
                DenseFronts.Part child = eliminated.element().part;
                descend(new Dual(
                        fronts.restrict(part, value, child),
                        fronts.restrict(part, slope, child),
                        child.nodes().length - child.pivots()));
            }
        }
    }

    private static double[][] beside(double[][] left, double[][] right) {
        double[][] both = new double[left.length][];
        for (int i = 0; i < both.length; i++) {
            both[i] = Arrays.copyOf(left[i], left[i].length + right[i].length);
            System.arraycopy(right[i], 0, both[i], left[i].length, right[i].length);
        }
        return both;
    }
}
