package dev.quadrille.experiments;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The baseline: plain Monte Carlo over the prior. Its one table has Theta, then Theta times each prediction, for each draw. */
final class MonteCarlo implements PosteriorEstimator {
    @Override
    public String type() {
        return "monte-carlo";
    }

    @Override
    public String summary() {
        return "Draws max-solves points from the prior.";
    }

    @Override
    public Estimate estimate(RunContext run) {
        int first = run.problem().observations();
        JointLaw prior = run.problem().prior();
        long[] seeds = run.random(type()).longs(run.goal().maxSolves()).toArray();
        Points draws = Points.of(prior, seeds.length, (index, standard) -> {
            RandomGenerator random = new SplittableRandom(seeds[index]);
            Arrays.setAll(
                    standard,
                    j -> prior.standard(j) == StandardVariable.NORMAL
                            ? random.nextGaussian()
                            : random.nextDouble(-1, 1));
        });
        List<double[]> rows = run.evaluator().solve(draws).stream()
                .map(solution -> IntStream.rangeClosed(0, run.problem().predictions())
                        .mapToDouble(
                                k -> Math.exp(-solution.misfit()) * (k == 0 ? 1 : solution.outputs()[first + k - 1]))
                        .toArray())
                .toList();
        return Estimate.builder(Estimate.Stop.BUDGET_SPENT, "Every draw is solved.", Double.NaN)
                .table(new Table("draws", List.of(), rows))
                .build();
    }
}
