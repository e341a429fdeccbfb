package dev.quadrille.api.estimator;

import java.util.Arrays;

/**
 * The outcome of one solve.
 *
 * @param outputs the model's values for the observations, then for the predictions
 * @param misfit Phi: the likelihood is a constant times exp(-Phi). Positive infinity means zero likelihood.
 */
public record Solution(double[] outputs, double misfit) {
    /** A solve that failed in a study that counts a failure as zero likelihood. Its outputs are all NaN. */
    public static Solution failure(int outputs) {
        double[] unknown = new double[outputs];
        Arrays.fill(unknown, Double.NaN);
        return new Solution(unknown, Double.POSITIVE_INFINITY);
    }

    public boolean failed() {
        return misfit == Double.POSITIVE_INFINITY && (outputs.length == 0 || Double.isNaN(outputs[0]));
    }
}
