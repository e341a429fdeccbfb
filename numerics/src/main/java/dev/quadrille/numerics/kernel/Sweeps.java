package dev.quadrille.numerics.kernel;

/**
 * Elimination for linear elements on a line of equal cells, for several coefficients at once.
 *
 * <p>The matrix is B = M + K, where M has the rows (1, 4, 1) and K is the stiffness matrix of the cells' conductances,
 * with the value 0 at both ends. Arrays hold node or cell i of a lane at {@code i * lanes() + lane}, for the nodes 0 to
 * {@code cells}; the two end nodes must be 0 and stay so. Every implementation gives each lane the same bits.
 */
public interface Sweeps {
    /** Plain loops, one coefficient at a time. */
    Sweeps PLAIN = new PlainSweeps();

    /** The widest vectors of this machine, or {@link #PLAIN} on a host without the Vector API. */
    static Sweeps widest() {
        try {
            return new VectorSweeps();
        } catch (LinkageError _) {
            return PLAIN;
        }
    }

    /** The choice between the two for one run. */
    static WarmUp<Sweeps> warmUp() {
        return new WarmUp<>(PLAIN, widest(), Sweeps::rehearse);
    }

    private static double rehearse(Sweeps sweeps) {
        int cells = 8;
        double[][] zeros = new double[5][(cells + 1) * sweeps.lanes()];
        double[] multipliers = zeros[1];
        double[] inversePivots = zeros[2];
        long start = System.nanoTime();
        for (int round = 0; round < 4; round++) {
            sweeps.factor(cells, zeros[0], 1, multipliers, inversePivots);
            sweeps.eliminate(cells, multipliers, zeros[3], zeros[0]);
            sweeps.recur(cells, multipliers, zeros[0], zeros[3], zeros[0], zeros[4], zeros[4]);
            sweeps.substitute(cells, multipliers, inversePivots, zeros[3], zeros[4]);
        }
        // Half credit for the further lanes, so that one kernel not yet compiled cannot hide behind the others.
        return (System.nanoTime() - start) / (1.0 + sweeps.lanes());
    }

    /** A power of 2. */
    int lanes();

    /**
     * Factors B = L D L', where the conductances are {@code scale * coefficient}. Each pivot is carried as its excess
     * over the next off-diagonal entry, so nothing cancels however stiff B is.
     *
     * @param multipliers receives minus the entry of L below each node
     * @param inversePivots receives 1 / D
     */
    void factor(int cells, double[] coefficient, double scale, double[] multipliers, double[] inversePivots);

    /**
     * Replaces {@code state} by L^-1 (M state + load).
     *
     * @param load one value a node, shared by the lanes
     */
    void eliminate(int cells, double[] multipliers, double[] state, double[] load);

    /**
     * A three-term recurrence: replaces {@code older} by z = a image + b newer + c older, and {@code image} by L^-1 M z.
     *
     * @param weights a for each lane, then b for each, then c
     * @param squares receives z' M z for each lane
     */
    void recur(
            int cells,
            double[] multipliers,
            double[] weights,
            double[] image,
            double[] newer,
            double[] older,
            double[] squares);

    /**
     * Completes a solve: replaces y = L^-1 b by x = B^-1 b.
     *
     * @param energies receives x' b for each lane
     */
    void substitute(int cells, double[] multipliers, double[] inversePivots, double[] y, double[] energies);
}
