package dev.quadrille.elliptic;

import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.sparse.CholeskyPlan;
import dev.quadrille.numerics.sparse.SparseCholesky;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Solves on a mesh by sparse Cholesky, given the row sums, so that neither fine cells nor contrast in u cost digits. */
final class MeshSolver implements Solver {
    private final Network network;
    private final BitSet fixed;
    private final int[] fixedNodes;

    /** The links with a fixed node at either end. */
    private final int[] anchors;

    private final SparseCholesky cholesky;
    private final double[] offDiagonal;

    /** The conductance of each node's anchors, which at a free node is its row's sum. */
    private final double[] anchoring;

    MeshSolver(Network network, CholeskyPlan plan, BitSet fixed) {
        this.network = network;
        this.fixed = fixed;
        fixedNodes = fixed.stream().toArray();
        anchors = IntStream.range(0, network.links())
                .filter(link -> fixed.get(network.from()[link]) || fixed.get(network.to()[link]))
                .toArray();
        cholesky = new SparseCholesky(plan);
        offDiagonal = new double[network.links()];
        anchoring = new double[network.nodes()];
    }

    @Override
    public void factor(double[] coefficient) {
        for (int link = 0; link < offDiagonal.length; link++) {
            offDiagonal[link] = -network.conductance(link, coefficient);
        }
        Arrays.fill(anchoring, 0);
        for (int link : anchors) {
            anchoring[network.from()[link]] -= offDiagonal[link];
            anchoring[network.to()[link]] -= offDiagonal[link];
        }
        if (!cholesky.factor(anchoring, offDiagonal)) {
            throw new SolveException("the coefficient's size or contrast is beyond double precision on this mesh;"
                    + " narrow the prior or shrink the modes");
        }
    }

    @Override
    public void solve(double[] forcing, double[] state) {
        int nodes = network.nodes();
        int[] from = network.from();
        int[] to = network.to();
        System.arraycopy(forcing, 0, state, 0, nodes);
        for (int link : anchors) {
            state[from[link]] -= offDiagonal[link] * forcing[nodes + to[link]];
            state[to[link]] -= offDiagonal[link] * forcing[nodes + from[link]];
        }
        cholesky.solve(state);
        for (int node : fixedNodes) {
            state[node] = forcing[nodes + node];
            state[nodes + node] = forcing[node];
        }
        for (int link : anchors) {
            double inflow = offDiagonal[link] * (state[from[link]] - state[to[link]]);
            state[nodes + from[link]] += fixed.get(from[link]) ? inflow : 0;
            state[nodes + to[link]] -= fixed.get(to[link]) ? inflow : 0;
        }
    }

    @Override
    public double stiffnessAt(int node) {
        return anchoring[node];
    }
}
