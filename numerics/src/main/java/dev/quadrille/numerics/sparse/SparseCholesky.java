package dev.quadrille.numerics.sparse;

import dev.quadrille.numerics.kernel.Tiles;
import java.util.Arrays;

/**
 * A multifrontal Cholesky factorisation, L L' = P A P', with storage that serves one matrix after another. Its bits
 * depend on the last matrix alone. While no thread factors, any number may solve.
 */
public final class SparseCholesky {
    /** About what the plain kernels take for each entry of the factor. */
    private static final long NANOSECONDS_PER_ENTRY = 4;

    private final CholeskyPlan plan;

    /** The fronts' panels. The diagonal holds the reciprocals of L's. */
    private final double[] factor;

    private final double[][] stacks;
    private final double[] remainingSums;
    private final int[] rowOffsets;

    public SparseCholesky(CholeskyPlan plan) {
        this.plan = plan;
        factor = new double[plan.factorLength + Tiles.MARGIN];
        stacks = new double[][] {new double[plan.stackLengths[0]], new double[plan.stackLengths[1]]};
        remainingSums = new double[plan.sparePosition + 1];
        rowOffsets = new int[plan.mostRows];
    }

    /**
     * Factors a matrix, each entry going straight to its place in the factor. The diagonal is given through the rows'
     * sums. Where those are not negative and the other entries not positive, as in diffusion on a Delaunay mesh, nothing
     * cancels, and the factor is right to rounding however ill-conditioned the matrix is.
     *
     * @param rowSums for each node, the sum of its row over the columns of free nodes
     * @param offDiagonal an entry for each link; those of links between the same nodes add up
     * @return whether the matrix is positive definite to working precision; if not, solves are meaningless
     */
    public boolean factor(double[] rowSums, double[] offDiagonal) {
        Tiles tiles = plan.tiles.current();
        // Padding gets the rows of the identity.
        Arrays.fill(remainingSums, 1);
        for (int node : plan.freeNodes) {
            remainingSums[plan.positions[node]] = rowSums[node];
        }
        for (Front front : plan.fronts) {
            assemble(front, offDiagonal);
            for (Front.Child child : front.children()) {
                addUpdate(front, child);
            }
            if (!Panels.eliminate(tiles, front, factor, stacks[front.stack()], remainingSums)) {
                return false;
            }
        }
        plan.tiles.worked(NANOSECONDS_PER_ENTRY * factor.length);
        return true;
    }

    /**
     * Replaces each vector b, with a value for each node, by the solution of A x = b. Values at nodes that are not free
     * are neither read nor changed. Vectors given together share the passes through the factor.
     */
    public void solve(double[]... vectors) {
        double[][] ordered = new double[vectors.length][plan.sparePosition + 1];
        for (int k = 0; k < vectors.length; k++) {
            for (int node : plan.freeNodes) {
                ordered[k][plan.positions[node]] = vectors[k][node];
            }
        }
        for (Front front : plan.fronts) {
            for (double[] x : ordered) {
                Panels.forward(front, factor, x);
            }
        }
        for (int f = plan.fronts.size() - 1; f >= 0; f--) {
            Front front = plan.fronts.get(f);
            for (double[] x : ordered) {
                Panels.backward(front, factor, x);
            }
        }
        for (int k = 0; k < vectors.length; k++) {
            for (int node : plan.freeNodes) {
                vectors[k][node] = ordered[k][plan.positions[node]];
            }
        }
    }

    /** A new array: R x or R' x, for the square root R = P' L P of the matrix. It is 0 at nodes that are not free. */
    public double[] root(double[] x, boolean transposed) {
        double[] from = new double[plan.sparePosition + 1];
        double[] to = new double[from.length];
        for (int node : plan.freeNodes) {
            from[plan.positions[node]] = x[node];
        }
        for (Front front : plan.fronts) {
            addRoot(front, from, to, transposed);
        }
        double[] product = new double[x.length];
        for (int node : plan.freeNodes) {
            product[node] = to[plan.positions[node]];
        }
        return product;
    }

    private void addRoot(Front front, double[] from, double[] to, boolean transposed) {
        int[] rows = front.rows();
        for (int i = 0; i < rows.length; i++) {
            int at = front.panelAt() + Front.panelRow(i, front.width());
            double known = from[rows[i]];
            double sum = i < front.pivots() ? known / factor[at + 4 * i] : 0;
            for (int j = 0, first = rows[0], depth = Math.min(i, front.pivots()); j < depth; j++) {
                if (transposed) {
                    to[first + j] = Math.fma(factor[at + 4 * j], known, to[first + j]);
                } else {
                    sum = Math.fma(factor[at + 4 * j], from[first + j], sum);
                }
            }
            to[rows[i]] += sum;
        }
    }

    public double logDeterminant() {
        double sum = 0;
        for (Front front : plan.fronts) {
            for (int j = 0; j < front.pivots(); j++) {
                sum -= 2 * StrictMath.log(factor[front.panelAt() + Front.panelRow(j, front.width()) + 4 * j]);
            }
        }
        return sum;
    }

    private void assemble(Front front, double[] offDiagonal) {
        int at = front.panelAt();
        int width = front.width();
        Arrays.fill(factor, at, at + width * front.rows().length, 0);
        Arrays.fill(stacks[front.stack()], front.updateAt(), front.updateAt() + Front.updateLength(front.border()), 0);
        int[] slots = front.slots();
        int[] links = front.links();
        for (int k = 0; k < slots.length; k++) {
            factor[at + slots[k]] += offDiagonal[links[k]];
        }
    }

    /** A child's first columns belong to the panel, and the others to the update. */
    private void addUpdate(Front front, Front.Child child) {
        int[] rows = child.rows();
        int width = front.width();
        double[] source = stacks[1 - front.stack()];
        for (int i = 0; i < rows.length; i++) {
            rowOffsets[i] = Front.panelRow(rows[i], width);
        }
        for (int j = 0; j < child.amongPivots(); j++) {
            addColumn(source, child, j, factor, front.panelAt() + 4 * rows[j]);
        }
        for (int i = child.amongPivots(); i < rows.length; i++) {
            rowOffsets[i] = Front.updateRow(rows[i] - width);
        }
        for (int j = child.amongPivots(); j < rows.length; j++) {
            int columnAt = front.updateAt() + Front.updateColumn(rows[j] - width, front.border());
            addColumn(source, child, j, stacks[front.stack()], columnAt);
        }
    }

    /** Rows and columns that pad the child are zero, so it does no harm that they land on its last. */
    private void addColumn(double[] source, Front.Child child, int column, double[] target, int targetAt) {
        int size = child.rows().length;
        int at = child.updateAt() + Front.updateColumn(column, size);
        int[] offsets = rowOffsets;
        int row = column;
        for (; (row & 3) != 0; row++) {
            target[targetAt + offsets[row]] += source[at + Front.updateRow(row)];
        }
        for (; row < size; row += 4) {
            target[targetAt + offsets[row]] += source[at + 4 * row];
            target[targetAt + offsets[row + 1]] += source[at + 4 * row + 1];
            target[targetAt + offsets[row + 2]] += source[at + 4 * row + 2];
            target[targetAt + offsets[row + 3]] += source[at + 4 * row + 3];
        }
    }
}
