package dev.quadrille.numerics.probability;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Problem;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;

/** Summaries of weighted draws. */
public final class Draws {
    private Draws() {}

    public static Draw heaviest(List<Draw> draws) {
        return draws.stream().max(Comparator.comparingDouble(Draw::logWeight)).orElseThrow();
    }

    /** The log of the sum of the weights. */
    public static double logMass(List<Draw> draws) {
        double largest = heaviest(draws).logWeight();
        return Double.isInfinite(largest)
                ? largest
                : largest
                        + Math.log(draws.stream()
                                .mapToDouble(draw -> Math.exp(draw.logWeight() - largest))
                                .sum());
    }

    /** The weights, scaled to the sum 1; equal where all are zero. */
    public static double[] weights(List<Draw> draws) {
        double logMass = logMass(draws);
        return draws.stream()
                .mapToDouble(
                        draw -> Double.isInfinite(logMass) ? 1.0 / draws.size() : Math.exp(draw.logWeight() - logMass))
                .toArray();
    }

    /** The effective sample size over the number of draws. */
    public static double efficiency(List<Draw> draws) {
        return 1 / Arrays.stream(weights(draws)).map(weight -> weight * weight).sum() / draws.size();
    }

    /** Systematic resampling: the positions of so many equally weighted draws, ascending. */
    public static int[] resample(double[] weights, int count, RandomGenerator random) {
        int[] chosen = new int[count];
        double step = Arrays.stream(weights).sum() / count;
        double offset = random.nextDouble();
        double reached = weights[0];
        for (int i = 0, at = 0; i < count; i++) {
            while (reached < (i + offset) * step && at + 1 < weights.length) {
                reached += weights[++at];
            }
            chosen[i] = at;
        }
        return chosen;
    }

    /** The sums of draws whose weights are scaled to the sum 1. */
    public static MomentSums sums(Problem problem, List<Draw> draws) {
        MomentSums sums = new MomentSums(problem, heaviest(draws));
        double[] weights = weights(draws);
        for (int i = 0; i < weights.length; i++) {
            sums.add(
                    weights[i], draws.get(i).standard(), draws.get(i).solution().outputs());
        }
        return sums;
    }
}
