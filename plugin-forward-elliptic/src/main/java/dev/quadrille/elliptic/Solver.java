package dev.quadrille.elliptic;

import dev.quadrille.api.model.SolveException;

/**
 * Solves K q = load on the free nodes, for one thread. With n nodes, a <i>forcing</i> holds n loads and then n Dirichlet
 * values, 0 at free nodes. A <i>state</i> holds q and then n reactions: load - K q, what leaves at a fixed node, and 0 at
 * a free one. The map from forcing to state is symmetric, so it solves the adjoint problem too.
 */
interface Solver {
    /** Takes u for each cell, or throws a {@link SolveException} if that is beyond double precision. */
    void factor(double[] coefficient);

    /** A forcing is never changed once it has been given, so what follows from it alone may be kept. */
    void solve(double[] forcing, double[] state);

    /** May leave out the nodes that no probe reads. The rest has the same bits as from {@link #solve}. */
    default void solveForProbes(double[] forcing, double[] state) {
        solve(forcing, state);
    }

    /** How much an error in q about a fixed node changes its reaction. */
    double stiffnessAt(int node);
}
