package dev.quadrille.api.estimator;

import java.util.Arrays;
import java.util.List;

/**
 * A weighted point of the posterior, as a result keeps it. Weights are not negative, and need not sum to 1. Standard
 * errors take the samples as independent, so thin a chain; equal neighbours count as one.
 *
 * @param standard the prior's standard variables; do not change them
 * @param predictions one for each prediction of the problem; do not change them
 * @param misfit Phi, from which the result tells how many parameters the data inform
 */
public record Sample(double[] standard, double[] predictions, double misfit, double weight) {
    /** So many numbers at most are worth keeping as samples. */
    private static final int MOST_NUMBERS = 1 << 23;

    private static final int MOST_SAMPLES = 8192;

    /** How many samples an estimate should bring. */
    public static int wanted(Problem problem) {
        return Math.max(
                64, Math.min(MOST_SAMPLES, MOST_NUMBERS / (1 + problem.prior().dimension() + problem.predictions())));
    }

    public static List<Sample> of(Problem problem, List<Draw> draws) {
        double largest = draws.stream().mapToDouble(Draw::logWeight).max().orElse(0);
        int from = problem.observations();
        return draws.stream()
                .map(draw -> new Sample(
                        draw.standard(),
                        Arrays.copyOfRange(draw.solution().outputs(), from, from + problem.predictions()),
                        draw.solution().misfit(),
                        Math.exp(draw.logWeight() - largest)))
                .filter(sample -> sample.weight() > 0)
                .toList();
    }
}
