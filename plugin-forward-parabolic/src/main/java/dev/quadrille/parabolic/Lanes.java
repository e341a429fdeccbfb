package dev.quadrille.parabolic;

import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.kernel.Sweeps;

/** One thread's arrays for as many coefficients as its kernels take at once, in the layout of {@link Sweeps}. */
final class Lanes {
    final Sweeps sweeps;
    final int width;
    final int cells;
    final double[] multipliers;
    final double[] state;
    final double[] newer;
    final double[] older;
    /** One value a lane, as a kernel last gave it. */
    final double[] sums;
    /** Room for one coefficient. */
    final double[] field;

    private final double[] coefficients;
    private final double[] inversePivots;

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
        field = new double[cells];
        sums = new double[width];
    }

    /** @throws SolveException unless the coefficient is positive and finite */
    void setCoefficient(int lane, double[] coefficient) {
        for (int cell = 0; cell < cells; cell++) {
            double u = coefficient[cell];
            if (!(u > 0 && u < 1e150)) {
                throw new SolveException("the coefficient is " + u + " at x = " + (cell + 0.5) / cells
                        + "; it must be positive and below 1e150, so narrow the prior or shrink the modes");
            }
            coefficients[cell * width + lane] = u;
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
    }
}
