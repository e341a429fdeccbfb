package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.Scatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits a mixture to the posterior times an {@link Emphasis}, from the mixture's own weighted draws: population Monte
 * Carlo (Cappé and others, 2008), with new parts at the heaviest draws (Raftery and Bao, 2010). It needs no linear model
 * to hold anywhere, so it suits plateaus and bent valleys; but it takes tens of thousands of solves, and few variables.
 */
final class Adaptation {
    private static final int MOST_VARIABLES = 40;
    private static final int LEAST_ROUNDS = 10;
    private static final int MOST_ROUNDS = 50;
    /** The rounds end once so many have not lowered the error by a tenth. */
    private static final int PATIENCE = 20;

    private static final int FINALISTS = 8;
    /** Older draws are thinned to about so many rounds' worth. */
    private static final int KEPT_ROUNDS = 3;
    /** If one draw's standard error is larger than this, the draws have not settled where the posterior lies. */
    private static final double MOST_ERROR = 30;
    /** The emphasis may leave the bulk this much thinner than its mass. */
    private static final double LOG_SPARE = Math.log(10);

    private final RunContext run;
    private final JointLaw prior;
    private final RandomGenerator random;
    private final Emphasis emphasis;
    private final int count;
    private final Blobs blobs;
    /** Draws of all rounds, each round weighted by its effective size. */
    private List<Draw> pool = List.of();
    /** Their normal scores. */
    private List<double[]> scores = List.of();
    /** The sum of those sizes. */
    private double worth;

    /** @param seeds charts that need no solves, the most important first */
    Adaptation(RunContext run, List<Chart> seeds, Landscape landscape) {
        this.run = run;
        prior = run.problem().prior();
        random = run.random("adaptation");
        emphasis = new Emphasis(run);
        count = Math.max(drawsPerRound(prior.dimension()), run.goal().batchWidth());
        blobs = new Blobs(
                run,
                seeds.stream()
                        .flatMap(chart ->
                                Blob.of(Arrays.stream(chart.sample(20 * (2 + prior.dimension()), landscape, random))
                                                .map(standard -> FittedMixture.scores(prior, standard))
                                                .toList())
                                        .stream())
                        .toList());
    }

    private static int drawsPerRound(int dimension) {
        return 1000 + 300 * dimension;
    }

    static boolean suits(Landscape landscape) {
        return landscape.dimension() <= MOST_VARIABLES
                && landscape.remaining() > (long) LEAST_ROUNDS * drawsPerRound(landscape.dimension());
    }

    /** It is incomplete unless its draws have settled. */
    FittedMixture fit(List<double[]> centres) {
        List<FittedMixture> tried = new ArrayList<>();
        double least = Double.POSITIVE_INFINITY;
        for (int stale = 0; tried.size() < MOST_ROUNDS && run.evaluator().remaining() > count + Blobs.MOST; ) {
            FittedMixture mixture = blobs.mixture();
            tried.add(mixture);
            double variance = draw(mixture) ? refit(mixture) : Double.POSITIVE_INFINITY;
            stale = variance < 0.8 * least ? 0 : stale + 1;
            least = stale == 0 ? variance : least;
            // What a sampler would need for three standard errors, if the pool showed every heavy weight.
            double needed = 9 * variance / Math.pow(run.goal().tolerance(), 2);
            if (tried.size() >= LEAST_ROUNDS && (stale >= PATIENCE || 2 * needed < (double) tried.size() * count)) {
                break;
            }
        }
        if (tried.size() < LEAST_ROUNDS || pool.isEmpty()) {
            return blobs.mixture().with(centres, false);
        }
        // A step can uncover what an earlier mixture held, so the last few are judged by all the draws.
        List<FittedMixture> last = tried.subList(tried.size() - FINALISTS, tried.size());
        List<Double> variances = last.stream()
                .map(mixture -> Scatter.largest(emphasis.errors(pool, logRatios(blobs.claims(mixture, scores)))))
                .toList();
        double best = Collections.min(variances);
        return last.get(variances.indexOf(best)).with(centres, best < MOST_ERROR * MOST_ERROR);
    }

    /** Whether a fit, once it has settled, would give a find's point no undue weight. */
    boolean covers(FittedMixture fit, Find find) {
        double[] point = FittedMixture.scores(prior, find.point());
        return find.isCovered(
                FittedMixture.logSum(fit.logParts(point)) + Vectors.dot(point, point) / 2, logZ() + LOG_SPARE);
    }

    private double logZ() {
        return Draws.logMass(pool) - Math.log(worth);
    }

    /** Adds a round's draws to the pool; false if none has any likelihood. */
    private boolean draw(FittedMixture mixture) {
        List<Draw> fresh = mixture.sample(count, run, random).stream()
                .filter(draw -> Double.isFinite(draw.logWeight()))
                .toList();
        run.progress(Double.NaN);
        if (fresh.isEmpty()) {
            return false;
        }
        if (pool.isEmpty()) {
            emphasis.measure(fresh);
        }
        double effective =
                Draws.efficiency(fresh.stream().map(emphasis::applyTo).toList()) * fresh.size();
        pool = Stream.concat(fresh.stream().map(draw -> draw.scaled(Math.log(effective))), thinned().stream())
                .toList();
        worth += effective;
        scores = pool.stream()
                .map(draw -> FittedMixture.scores(prior, draw.standard()))
                .toList();
        emphasis.measure(pool);
        return true;
    }

    /** Moves the blobs, and gives the largest variance that one draw from the mixture had before. */
    private double refit(FittedMixture mixture) {
        Blobs.Claims claims = blobs.claims(mixture, scores);
        double[] logRatios = logRatios(claims);
        double[] errors = emphasis.errors(pool, logRatios);
        emphasis.rebalance(errors);
        double[] logWeights = pool.stream()
                .map(emphasis::applyTo)
                .mapToDouble(Draw::logWeight)
                .toArray();
        double logMean = FittedMixture.logSum(logWeights) - Draws.logMass(pool);
        Arrays.setAll(logRatios, i -> logRatios[i] + logWeights[i] - pool.get(i).logWeight() - logMean);
        blobs.refit(scores, claims, logWeights, logRatios);
        return Scatter.largest(errors);
    }

    /** At each draw of the pool, the log of the posterior's density over a mixture's. */
    private double[] logRatios(Blobs.Claims claims) {
        double logZ = logZ();
        return IntStream.range(0, pool.size())
                .mapToDouble(i -> -pool.get(i).solution().misfit()
                        - Vectors.dot(scores.get(i), scores.get(i)) / 2
                        - claims.logDensities()[i]
                        - logZ)
                .toArray();
    }

    /** Russian roulette: a light draw stays with a chance in proportion to its weight, and then has the least weight. */
    private List<Draw> thinned() {
        if (pool.size() <= KEPT_ROUNDS * count) {
            return pool;
        }
        double[] weights = Draws.weights(pool.stream().map(emphasis::applyTo).toList());
        List<Draw> kept = new ArrayList<>();
        for (int i = 0; i < weights.length; i++) {
            double chance = Math.min(1, weights[i] * KEPT_ROUNDS * count);
            if (random.nextDouble() < chance) {
                kept.add(pool.get(i).scaled(-Math.log(chance)));
            }
        }
        return List.copyOf(kept);
    }
}
