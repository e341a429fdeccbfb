package dev.quadrille.quadrature.surrogate;

import dev.quadrille.numerics.kernel.Loops;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A vector polynomial in Newton form on the first indices of a set. Many threads may evaluate it while the set stands still. */
public final class Polynomial {
    /** So many points are evaluated side by side, in vector lanes. */
    public static final int TILE = 128;

    private static final int LEAST_TILE = 8;
    /** So many terms are multiplied out before they are added up, which keeps them in the cache. */
    private static final int BLOCK = 24;
    /** A point with at most so many non-zero coordinates, as a sparse grid has, meets only few terms. */
    private static final int SPARSE = 6;

    private final IndexSet indices;
    private final NewtonBasis[] bases;
    private final double[][] terms;
    private final int outputs;
    /** A term is the product of two earlier ones; on an axis, where the second is -1, of one and the next factor. */
    private final int[] stems;

    private final int[] leaves;
    /** For a term that later ones use, its row in the scratch space; else -1. */
    private final int[] rowOf;

    private final int rows;
    /** For each block of terms and each output, the coefficients. */
    private final double[][][] blocks;

    private final Queue<double[][]> spareScratch = new ConcurrentLinkedQueue<>();

    Polynomial(IndexSet indices, NewtonBasis[] bases, double[][] terms) {
        this.indices = indices;
        this.bases = bases;
        this.terms = terms;
        outputs = terms[0].length;
        stems = new int[terms.length];
        leaves = new int[terms.length];
        boolean[] reused = new boolean[terms.length];
        for (int term = 1; term < terms.length; term++) {
            Index index = indices.get(term);
            int last = index.slots() - 1;
            Index stem = index.parents[last];
            Index leaf = index;
            while (last > 0 && stem.slots() > last) {
                stem = stem.parents[last];
            }
            while (leaf.slots() > 1) {
                leaf = leaf.parents[0];
            }
            stems[term] = stem.ordinal;
            leaves[term] = last == 0 ? -1 : leaf.ordinal;
            reused[stem.ordinal] = true;
            reused[leaf.ordinal] |= last > 0;
        }
        rowOf = new int[terms.length];
        int count = BLOCK;
        for (int term = 0; term < terms.length; term++) {
            rowOf[term] = reused[term] ? count++ : term % BLOCK;
        }
        rows = count;
        blocks = new double[(terms.length + BLOCK - 1) / BLOCK][outputs][BLOCK];
        for (int term = 0; term < terms.length; term++) {
            for (int output = 0; output < outputs; output++) {
                blocks[term / BLOCK][output][term % BLOCK] = terms[term][output];
            }
        }
    }

    /** About how many multiplications a dense point takes. */
    long work() {
        return (long) terms.length * (outputs + 2);
    }

    /**
     * The values at up to {@link #TILE} points of the standard variables.
     *
     * @param length of each result; it may leave room after the outputs
     */
    public double[][] evaluate(double[][] points, int length) {
        double[][] values = new double[points.length][length];
        int[] dense = new int[points.length];
        int count = 0;
        int[] support = new int[SPARSE + 1];
        for (int p = 0; p < points.length; p++) {
            int size = 0;
            for (int j = 0; j < bases.length && size <= SPARSE; j++) {
                if (points[p][j] != 0) {
                    support[size++] = j;
                }
            }
            if (size <= SPARSE && 2 * size <= bases.length) {
                walk(indices.root(), 1, points[p], support, 0, size, values[p]);
            } else {
                dense[count++] = p;
            }
        }
        if (count >= LEAST_TILE) {
            evaluateTile(points, Arrays.copyOf(dense, count), values);
        } else {
            for (int i = 0; i < count; i++) {
                evaluateOne(points[dense[i]], values[dense[i]]);
            }
        }
        return values;
    }

    private void walk(Index index, double value, double[] point, int[] support, int from, int size, double[] sums) {
        Tensors.addScaled(value, terms[index.ordinal], 0, sums, 0, outputs);
        for (int k = from; k < size; k++) {
            int j = support[k];
            double product = value;
            Index child = index.child(j);
            for (int level = 1; child != null && child.ordinal < terms.length; level++, child = child.child(j)) {
                product *= bases[j].factor(level, point[j]);
                walk(child, product, point, support, k + 1, size, sums);
            }
        }
    }

    private void evaluateOne(double[] point, double[] sums) {
        double[] values = new double[terms.length];
        for (int term = 0; term < terms.length; term++) {
            values[term] = term == 0
                    ? 1
                    : values[stems[term]]
                            * (leaves[term] >= 0 ? values[leaves[term]] : factor(indices.get(term), point));
            Tensors.addScaled(values[term], terms[term], 0, sums, 0, outputs);
        }
    }

    private double factor(Index onAxis, double[] point) {
        return bases[onAxis.dimensions[0]].factor(onAxis.levels[0], point[onAxis.dimensions[0]]);
    }

    private void evaluateTile(double[][] points, int[] chosen, double[][] values) {
        int n = chosen.length;
        double[][] spare = spareScratch.poll();
        double[][] scratch = spare != null ? spare : new double[rows][TILE];
        double[][] sums = new double[outputs][n];
        double[][] block = new double[BLOCK][];
        for (int term = 0; term < terms.length; term++) {
            double[] row = scratch[rowOf[term]];
            double[] stem = scratch[rowOf[stems[term]]];
            if (term == 0) {
                Arrays.fill(row, 1);
            } else if (leaves[term] >= 0) {
                multiply(stem, scratch[rowOf[leaves[term]]], row, n);
            } else {
                Index index = indices.get(term);
                for (int i = 0; i < n; i++) {
                    row[i] = stem[i] * factor(index, points[chosen[i]]);
                }
            }
            block[term % BLOCK] = row;
            if (term % BLOCK == BLOCK - 1 || term == terms.length - 1) {
                for (int output = 0; output < outputs; output++) {
                    Loops.addCombination(sums[output], block, blocks[term / BLOCK][output], term % BLOCK + 1, 0, n);
                }
            }
        }
        spareScratch.add(scratch);
        for (int i = 0; i < n; i++) {
            for (int output = 0; output < outputs; output++) {
                values[chosen[i]][output] = sums[output][i];
            }
        }
    }

    private static void multiply(double[] a, double[] b, double[] product, int n) {
        for (int i = 0; i < n; i++) {
            product[i] = a[i] * b[i];
        }
    }
}
