package dev.quadrille.parabolic;

import dev.quadrille.api.model.Accuracy;
import java.util.Arrays;

/**
 * How large the state is at each step that is read, for a typical coefficient: all the loads' magnitudes, decaying no
 * faster than the slowest mode. Rounding errors are relative to this, not to a probe's own value.
 */
final class Scale {
    /** Measured errors stay below this on 2,048 cells and steps; they grow at worst in proportion to either. */
    private static final double ERROR = 1e-12;

    private final double error;
    private final double[] negligible;
    private final double[] atProbes;

    Scale(Grid grid, Probes probes, Forcing forcing, double[] coefficient) {
        error = ERROR * Math.max(1, Math.max(grid.cells(), probes.lastStep()) / 2048.0);
        double rho = 1 / (1 + grid.tau() / longestDecayTime(coefficient));
        double[] loads = forcing.sizes();
        negligible = new double[probes.steps.length];
        double[] atReadings = new double[probes.readings()];
        double size = 0;
        double peak = 0;
        for (int k = 1; k < probes.steps.length; k++) {
            for (int n = probes.steps[k - 1]; n < probes.steps[k]; n++) {
                size = rho * (size + loads[n]);
                peak = Math.max(peak, size);
            }
            negligible[k] = 1e-16 * peak;
            Arrays.fill(atReadings, probes.firstReading[k], probes.firstReading[k + 1], size + negligible[k]);
        }
        atProbes = probes.interpolate(atReadings);
    }

    /** The sum of all modes' decay times, which is the integral of the Green's function G(x, x). */
    private static double longestDecayTime(double[] coefficient) {
        int cells = coefficient.length;
        double[] toRight = new double[cells + 1];
        for (int cell = cells - 1; cell >= 0; cell--) {
            toRight[cell] = toRight[cell + 1] + 1 / (coefficient[cell] * cells);
        }
        double toLeft = 0;
        double trace = 0;
        for (int node = 1; node < cells; node++) {
            toLeft += 1 / (coefficient[node - 1] * cells);
            trace += toLeft * toRight[node] / toRight[0] / cells;
        }
        return trace;
    }

    /** For each step that is read, the size below which a state has decayed to nothing. */
    double[] negligible() {
        return negligible;
    }

    Accuracy accuracy(int output) {
        return new Accuracy(error, error * atProbes[output]);
    }
}
