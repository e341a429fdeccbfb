package dev.quadrille.engine.evaluator;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The solves of a run that failed and count as zero likelihood. */
public final class Failures {
    /** The name of the fact that a run has if any solve failed. */
    public static final String COUNT = "failures.count";

    /** Draws that measure the prior's mass that fails. The least are held back from the estimator. */
    private static final int LEAST_DRAWS = 200;

    private static final int MOST_DRAWS = 10_000;

    /** The draws may add about one part in so many to a run. */
    private static final int SHARE = 10;

    private long count;
    private String first = "";

    static long reserve(Goal goal, FailurePolicy policy) {
        return policy.zeroLikelihood() ? Math.min(LEAST_DRAWS, goal.maxSolves() / SHARE) : 0;
    }

    /** Called in the order of the points, so that the first failure does not depend on the threads. */
    void add(String message) {
        first = count++ == 0 ? message : first;
    }

    /** An estimator's points are not draws from the prior, so the mass takes draws of its own. */
    List<Fact> facts(Evaluator evaluator, JointLaw prior, RandomGenerator random) {
        if (count == 0) {
            return List.of();
        }
        long wanted = Math.min(MOST_DRAWS, Math.max(LEAST_DRAWS, evaluator.solves() / SHARE));
        long[] seeds = random.longs(Math.min(wanted, evaluator.remaining())).toArray();
        long before = count;
        int draws = seeds.length;
        try {
            if (draws > 0) {
                evaluator.solve(Points.of(prior, draws, (index, standard) -> draw(prior, seeds[index], standard)));
            }
        } catch (Abandoned _) {
            draws = 0;
        }
        double mass = (double) (count - before) / draws;
        // Agresti and Coull's error is not 0 where no draw fails.
        double centre = ((double) (count - before) + 2) / (draws + 4);
        double error = draws == 0 ? Double.NaN : Math.sqrt(centre * (1 - centre) / (draws + 4));
        return List.of(
                new Fact(
                        COUNT,
                        (double) count,
                        String.format(
                                Locale.ROOT,
                                "%,d of %,d solves failed, and count as zero likelihood. The first: %s",
                                count,
                                evaluator.solves(),
                                first)),
                new Fact(
                        "failures.prior-mass",
                        mass,
                        draws == 0
                                ? "No solves were left to measure how much of the prior's mass fails."
                                : String.format(
                                        Locale.ROOT,
                                        "The model fails on %.3g%% of the prior's mass (standard error %.2g%%, from %,d"
                                                + " draws). The posterior leaves that part out.",
                                        100 * mass,
                                        100 * error,
                                        draws)),
                new Fact("failures.prior-mass-error", error, ""));
    }

    private static void draw(JointLaw prior, long seed, double[] standard) {
        RandomGenerator random = new SplittableRandom(seed);
        Arrays.setAll(
                standard,
                j -> prior.standard(j) == StandardVariable.NORMAL ? random.nextGaussian() : random.nextDouble(-1, 1));
    }
}
