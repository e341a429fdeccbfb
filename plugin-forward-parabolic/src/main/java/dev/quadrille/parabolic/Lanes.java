package dev.quadrille.parabolic;

import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.kernel.Sweeps;

/** One thread's arrays for as many coefficients as its kernels take at once, in the layout of {@link Sweeps}. */
final class Lanes {
    /** Cells interleaved at a time, so that they stay in the first-level cache. */
    private static final int TILE = 256;

    final Sweeps sweeps;
    final int width;
    final int cells;
    final double[] multipliers;
    final double[] state;
    final double[] newer;
    final double[] older;
    /** One value a lane, as a kernel last gave it. */
    final double[] sums;
    /** Room for each lane's coefficient. */
    final double[][] fields;

    private final double[] coefficients;
    private final double[] inversePivots;
    private long systemsSolved;

    Lanes(Sweeps sweeps, int cells) {
        this.sweeps = sweeps;
        this.cells = cells;
        width = sweeps.lanes();
        int length = (cells + 1) * width;
        coefficients = new double[length];
        multipliers = new double[length];
        inversePivots = new double[length];
        state = new double[length];
        newer = new double[length];
        older = new double[length];
        fields = new double[width][cells];
        sums = new double[width];
    }

    /**
     * Takes the first {@code count} of {@link #fields} as the lanes' coefficients.
     *
     * @throws SolveException unless they are positive and far from overflow
     */
    void setCoefficients(int count) {
        for (int from = 0; from < cells; from += TILE) {
            for (int lane = 0; lane < count; lane++) {
                setCoefficient(lane, from, Math.min(cells, from + TILE));
            }
        }
    }

    private void setCoefficient(int lane, int from, int to) {
        double[] field = fields[lane];
        for (int cell = from; cell < to; cell++) {
            double u = field[cell];
            if (!(u > 0 && u < 1e150)) {
                throw new SolveException("the coefficient is " + u + " at x = " + (cell + 0.5) / cells
                        + "; it must be positive and below 1e150, so narrow the prior or shrink the modes");
            }
            coefficients[cell * width + lane] = u;
        }
    }

    /** Gives every lane the same state. */
    void setState(double[] values) {
        int shift = Integer.numberOfTrailingZeros(width);
        for (int i = 0; i < state.length; i++) {
            state[i] = values[i >> shift];
        }
    }

    void factor(double conductance) {
        sweeps.factor(cells, coefficients, conductance, multipliers, inversePivots);
    }

    /** Replaces the state by B^-1 (M state + load). */
    void step(double[] load) {
        sweeps.eliminate(cells, multipliers, state, load);
        substitute();
    }

    void substitute() {
        sweeps.substitute(cells, multipliers, inversePivots, state, sums);
        systemsSolved++;
    }

    /** How many systems each lane has solved so far. */
    long systemsSolved() {
        return systemsSolved;
    }
}
