package dev.quadrille.parabolic;

import java.util.Arrays;

/**
 * The Lanczos process for S = B^-1 M in the inner product of M, in every lane at once. It keeps three vectors, and of
 * the others only the entries at the probes' nodes. Nothing is reorthogonalised: a function of S converges all the
 * same, and {@link Term}'s error test does not assume orthogonality.
 */
final class Lanczos {
    /** The diagonal of each lane's matrix. */
    final double[][] alpha;
    /** For each lane, the start's norm and then the off-diagonal; 0 once the space is exhausted. */
    final double[][] beta;
    /** For each lane and Lanczos vector, its entries at the nodes. */
    final double[][][] entries;

    private final Lanes lanes;
    private final int[] nodes;
    private final double[] weights;
    private double[] newer;
    private double[] older;
    private int rank;

    /** Starts the first {@code count} lanes, which must be factored, from one vector. */
    Lanczos(Lanes lanes, int count, double[] start, int[] nodes, int mostRank) {
        this.lanes = lanes;
        this.nodes = nodes;
        alpha = new double[count][mostRank];
        beta = new double[count][mostRank + 1];
        entries = new double[count][mostRank][];
        int width = lanes.width;
        weights = new double[3 * width];
        newer = lanes.newer;
        older = lanes.older;
        Arrays.fill(newer, 0);
        Arrays.fill(older, 0);
        lanes.setState(start);
        Arrays.fill(weights, 0, count, 1);
        recur();
    }

    int rank() {
        return rank;
    }

    /** Adds one vector in every lane. */
    void extend() {
        int width = lanes.width;
        lanes.substitute();
        for (int lane = 0; lane < alpha.length; lane++) {
            // The stored vectors are not normalised.
            double norm = beta[lane][rank];
            double inverse = norm > 0 ? 1 / norm : 0;
            alpha[lane][rank] = lanes.sums[lane] * inverse * inverse;
            weights[lane] = inverse;
            weights[width + lane] = -alpha[lane][rank] * inverse;
            weights[2 * width + lane] = rank > 0 && norm > 0 ? -norm / beta[lane][rank - 1] : 0;
            double[] vector = new double[nodes.length];
            for (int k = 0; k < nodes.length; k++) {
                vector[k] = newer[nodes[k] * width + lane] * inverse;
            }
            entries[lane][rank] = vector;
        }
        rank++;
        recur();
    }

    private void recur() {
        lanes.sweeps.recur(lanes.cells, lanes.multipliers, weights, lanes.state, newer, older, lanes.sums);
        double[] next = older;
        older = newer;
        newer = next;
        for (int lane = 0; lane < alpha.length; lane++) {
            double norm = Math.sqrt(lanes.sums[lane]);
            beta[lane][rank] = norm < 1e-30 * alpha[lane][0] ? 0 : norm;
        }
    }
}
