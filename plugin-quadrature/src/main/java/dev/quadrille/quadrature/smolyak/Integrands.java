package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Solution;
import dev.quadrille.quadrature.grid.Marginal;
import java.util.Arrays;

/**
 * The functions that the grid integrates: Theta, then Theta (q - c) and Theta (q - c)^2 for each <em>tracked</em>
 * quantity q. At the point of highest posterior density so far, c is q and Theta is scaled to cancel the prior; this keeps Z from underflowing and the
 * variance from cancelling. The tracked quantities are the controlled predictions, then the parameters that a
 * {@link Marginal} would serve badly.
 *
 * @param shift the misfit at which Theta is 1
 * @param predictions how many predictions are tracked: all or none
 * @param parameters the tracked parameters, ascending
 * @param centres c for each tracked quantity
 */
record Integrands(double shift, int predictions, int[] parameters, double[] centres) {
    /** Keeps Theta finite at a checking point that fits far better than the whole grid. No node is so far out. */
    private static final double LARGEST_EXPONENT = 700;

    private static final double[] NO_PARAMETERS = {};

    static Integrands about(
            double depth, double[] outputs, double[] point, boolean tracksPredictions, int[] parameters) {
        int predictions = tracksPredictions ? outputs.length : 0;
        double[] centres = Arrays.copyOf(outputs, predictions + parameters.length);
        Arrays.setAll(centres, q -> Double.isNaN(centres[q]) ? 0 : centres[q]);
        for (int i = 0; i < parameters.length; i++) {
            centres[predictions + i] = point[parameters[i]];
        }
        return new Integrands(Math.min(depth, Double.MAX_VALUE), predictions, parameters, centres);
    }

    int quantities() {
        return centres.length;
    }

    int count() {
        return 1 + 2 * centres.length;
    }

    double theta(Solution sample) {
        return Math.exp(Math.min(shift - sample.misfit(), LARGEST_EXPONENT));
    }

    /** The tracked parameters of a point. */
    double[] select(double[] point) {
        double[] selected = parameters.length == 0 ? NO_PARAMETERS : new double[parameters.length];
        for (int i = 0; i < selected.length; i++) {
            selected[i] = point[parameters[i]];
        }
        return selected;
    }

    /**
     * Adds a point's integrands to {@code sums}, starting at {@code at}: Theta, all first moments, all second moments.
     *
     * @param mass the point's weight times its Theta
     * @param selected as {@link #select} gives
     */
    void add(double mass, Solution sample, double[] selected, double[] sums, int at) {
        if (mass == 0) {
            return; // a failed solve has no outputs
        }
        sums[at] += mass;
        addMoments(mass, sample.outputs(), 0, predictions, sums, at + 1);
        addMoments(mass, selected, predictions, selected.length, sums, at + 1);
    }

    private void addMoments(double mass, double[] values, int quantity, int count, double[] sums, int at) {
        for (int i = 0; i < count; i++) {
            double deviation = values[i] - centres[quantity + i];
            sums[at + quantity + i] += mass * deviation;
            sums[at + centres.length + quantity + i] += mass * deviation * deviation;
        }
    }
}
