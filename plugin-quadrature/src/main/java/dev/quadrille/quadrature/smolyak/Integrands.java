package dev.quadrille.quadrature.smolyak;

import java.util.Arrays;

/**
 * The functions that the grid integrates: Theta, then Theta (q - c) and Theta (q - c)^2 for each <em>tracked</em>
 * quantity q. Theta is scaled to 1, and c is q, at the best fit so far; this keeps Theta from underflowing and the
 * variance from cancelling. The tracked quantities are the controlled predictions, then the parameters that a
 * {@link Marginal} would serve badly.
 *
 * @param shift the misfit at which Theta is 1
 * @param predictions how many predictions are tracked: all or none
 * @param parameters the tracked parameters, ascending
 * @param centres c for each tracked quantity
 */
record Integrands(double shift, int predictions, int[] parameters, double[] centres) {
    /** Keeps Theta finite at a checking point that fits far better than the whole grid. */
    private static final double LARGEST_EXPONENT = 100;

    private static final double[] NO_PARAMETERS = {};

    static Integrands about(Sample best, double[] point, boolean tracksPredictions, int[] parameters) {
        int predictions = tracksPredictions ? best.predictions().length : 0;
        double[] centres = Arrays.copyOf(best.predictions(), predictions + parameters.length);
        for (int i = 0; i < parameters.length; i++) {
            centres[predictions + i] = point[parameters[i]];
        }
        return new Integrands(Math.min(best.misfit(), Double.MAX_VALUE), predictions, parameters, centres);
    }

    int quantities() {
        return centres.length;
    }

    int count() {
        return 1 + 2 * centres.length;
    }

    double theta(Sample sample) {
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
    void add(double mass, Sample sample, double[] selected, double[] sums, int at) {
        sums[at] += mass;
        addMoments(mass, sample.predictions(), 0, predictions, sums, at + 1);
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
