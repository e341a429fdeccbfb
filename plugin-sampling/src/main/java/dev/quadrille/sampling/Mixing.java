package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.numerics.probability.MomentSums;
import java.util.List;
import java.util.stream.Stream;

/**
 * How well chains have mixed, by their worst controlled quantity.
 *
 * @param rHat the split R-hat: the root of the variance over all half chains, over that within one
 * @param effectiveSize the number of independent draws that would give a mean as exactly
 */
record Mixing(double rHat, double effectiveSize) {
    static Mixing of(Problem problem, Goal goal, List<MomentSums> halves) {
        int parameters = problem.prior().dimension();
        int quantities = parameters + problem.predictions();
        List<Moments> first = moments(halves.getFirst());
        double[] sums = new double[quantities];
        double[] squares = new double[quantities];
        double[] within = new double[quantities];
        int count = halves.size();
        for (MomentSums half : halves) {
            List<Moments> moments = moments(half);
            for (int q = 0; q < quantities; q++) {
                double offset = moments.get(q).mean() - first.get(q).mean();
                sums[q] += offset;
                squares[q] += offset * offset;
                // A chain that stood still has a variance that rounding may make negative.
                within[q] += Double.isNaN(moments.get(q).std())
                        ? 0
                        : Math.pow(moments.get(q).std(), 2) / count;
            }
        }
        double worst = 0;
        for (int q = 0; q < quantities; q++) {
            double between = (squares[q] - sums[q] * sums[q] / count) / (count - 1);
            Accuracy accuracy =
                    q < parameters ? Accuracy.ROUNDING : problem.accuracy(problem.observations() + q - parameters);
            if (goal.controls(q < parameters ? Goal.Control.PARAMETERS : Goal.Control.PREDICTIONS)
                    && Math.sqrt(between) > accuracy.at(first.get(q).mean())) {
                worst = Math.max(worst, between / within[q]);
            }
        }
        return new Mixing(Math.sqrt(1 + worst), count * (1 + 1 / worst));
    }

    private static List<Moments> moments(MomentSums sums) {
        Estimate estimate = sums.describe(Estimate.builder(Estimate.Stop.LIMIT_REACHED, "", 0))
                .build();
        return Stream.concat(estimate.parameters().stream(), estimate.predictions().stream())
                .toList();
    }
}
