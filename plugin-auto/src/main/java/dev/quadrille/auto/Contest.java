package dev.quadrille.auto;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.RunContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Lets integrators take turns on growing budgets: first the likeliest, and then those that got furthest. */
final class Contest {
    private static final String SAMPLING = "qmc";
    private static final String SPARSE_GRID = "laplace-smolyak";
    private static final String PLAIN_GRID = "smolyak";
    private static final String BOXES = "cubature";

    /** Below this tolerance sampling is seldom the quicker way. */
    private static final double LEAST_SAMPLED_TOLERANCE = 3e-4;
    /** Boxes go first in up to so many variables of a surrogate, and take part in up to so many. */
    private static final int[] BOXED_VARIABLES = {3, 6};
    /** Each round has the solves divided by one of these numbers. */
    private static final int[] TRIAL_SHARES = {250, 40, 1};

    /** A posterior is broad if this share of the prior lies within two deviations of its peak. */
    private static final double BROAD = 0.03;

    private static final int BREADTH_DRAWS = 1000;
    private static final long LEAST_TRIAL = 3000;
    /** One whose error is this many times the best is not tried again. */
    private static final double HOPELESS = 30;

    /** A fitted mixture is tried in up to so many variables, where sampling needs more solves than this. */
    private static final int FITTED_VARIABLES = 24;

    private static final double FIT_PAYS = 3e5;
    /** Sampling's error times the root of its solves is about 3 where the weights are even, and poor above this. */
    private static final double POOR_CHARTS = 10;

    /** The largest error of a sampler whose samples are still worth reporting. */
    private static final double ROUGHEST_SAMPLES = 0.05;

    /** Weighing a draw against so many parts of a fitted mixture takes about as long as evaluating a small surrogate. */
    private static final int PARTS_PER_EVALUATION = 10;

    /** @param cost of one of its solves, against the others' */
    private record Entrant(PosteriorEstimator integrator, Approximation approximation, int cost) {
        Entrant(PosteriorEstimator integrator, Approximation approximation) {
            this(integrator, approximation, 1);
        }

        boolean is(String type) {
            return integrator.type().equals(type);
        }
    }

    /** The better is the lesser. */
    private record Attempt(Entrant entrant, Estimate estimate, long solves) implements Comparable<Attempt> {
        double error() {
            return estimate.errorEstimate();
        }

        @Override
        public int compareTo(Attempt other) {
            int order = Boolean.compare(other.estimate.converged(), estimate.converged());
            return order != 0 ? order : Double.compare(error(), other.error());
        }
    }

    private final RunContext run;
    private final Approximation approximation;
    private final boolean samplingMayDo;
    private boolean hasFitted;
    private final List<Attempt> attempts = new ArrayList<>();

    Contest(RunContext run, Approximation approximation) {
        this.run = run;
        this.approximation = approximation;
        hasFitted = approximation.isFitted();
        samplingMayDo = run.goal().tolerance() >= LEAST_SAMPLED_TOLERANCE;
    }

    /** @param fallback for when none of the integrators is installed */
    Estimate decide(PosteriorEstimator fallback) {
        List<Entrant> entrants = entrants();
        if (entrants.size() < 2) {
            return attempt(
                            entrants.isEmpty() ? new Entrant(fallback, approximation) : entrants.getFirst(),
                            run.evaluator().remaining())
                    .estimate;
        }
        long total = run.evaluator().remaining();
        for (int round = 0; round < TRIAL_SHARES.length; round++) {
            int share = TRIAL_SHARES[round];
            List<Attempt> latest = new ArrayList<>();
            for (Deque<Entrant> waiting = new ArrayDeque<>(entrants); !waiting.isEmpty(); ) {
                Entrant entrant = waiting.removeFirst();
                Attempt tried = attempt(
                        entrant,
                        Math.max(
                                LEAST_TRIAL + 200L * entrant.approximation.mostSolvesPerDraw(),
                                total / share / entrant.cost));
                if (best().converged() || run.evaluator().remaining() == 0) {
                    return withSamples(best());
                }
                latest.add(tried);
                refitted(tried).ifPresent(waiting::addFirst);
            }
            entrants = survivors(latest, share);
            // The last one left needs no more trials. Nor does a near miss by sampling, whose error falls predictably.
            double reach = Math.sqrt(share) * run.goal().tolerance();
            if (entrants.size() == 1
                    || latest.stream().anyMatch(tried -> isSamplingThatMayDo(tried) && tried.error() < reach)) {
                round = Math.max(round, TRIAL_SHARES.length - 2);
            }
        }
        return withSamples(best());
    }

    /** A grid gives no samples, and so no quantiles, but a sampler that lost to it may have. A surrogate draws its own. */
    private Estimate withSamples(Estimate winner) {
        if (!winner.samples().isEmpty() || run.evaluator().isSurrogate()) {
            return winner;
        }
        return attempts.stream()
                .filter(tried -> tried.entrant.is(SAMPLING) && tried.error() < ROUGHEST_SAMPLES)
                .min(Comparator.naturalOrder())
                .map(tried -> winner.retold(winner.stop(), winner.explanation())
                        .samples(tried.estimate.samples())
                        .build())
                .orElse(winner);
    }

    /** Sampling from a fitted mixture, once, if charts have proved costly or could not cover the posterior. */
    private Optional<Entrant> refitted(Attempt tried) {
        double costOfError = tried.error() * Math.sqrt((double) tried.solves);
        boolean poorCharts = !approximation.isComplete()
                || (costOfError > POOR_CHARTS
                        && costOfError > Math.sqrt(FIT_PAYS) * run.goal().tolerance());
        if (hasFitted
                || !isSamplingThatMayDo(tried)
                || !poorCharts
                || run.problem().prior().dimension() > FITTED_VARIABLES) {
            return Optional.empty();
        }
        hasFitted = true;
        return Optional.of(Approximation.of(run, approximation.centres(), Approximator.Search.FITTED))
                .filter(Approximation::isComplete)
                .map(fit -> new Entrant(
                        tried.entrant.integrator,
                        fit,
                        run.evaluator().isSurrogate() ? 1 + fit.charts() / PARTS_PER_EVALUATION : 1));
    }

    private List<Entrant> entrants() {
        boolean smooth = run.evaluator().isSurrogate();
        boolean gridFirst = !samplingMayDo
                || (smooth && approximation.smooth().isPrior(run.problem().prior()));
        List<String> types =
                new ArrayList<>(gridFirst ? List.of(SPARSE_GRID, SAMPLING) : List.of(SAMPLING, SPARSE_GRID));
        int variables = run.problem().prior().dimension();
        if (variables <= BOXED_VARIABLES[1]) {
            types.add(!smooth || variables > BOXED_VARIABLES[0] ? 2 : gridFirst ? 1 : 0, BOXES);
        }
        if (smooth && !samplingMayDo && variables > BOXED_VARIABLES[0] && isBroad()) {
            types.add(0, PLAIN_GRID);
        }
        return types.stream()
                .flatMap(type -> Auto.find(run, type).stream())
                .map(integrator -> new Entrant(integrator, approximation))
                .toList();
    }

    /**
     * Whether the posterior is one hill that fills much of the prior. A chart's map is not a polynomial near a bound, so a
     * grid over the prior itself then converges faster.
     */
    private boolean isBroad() {
        Approximation smooth = approximation.smooth();
        if (!approximation.isComplete()
                || smooth.charts() > 1
                || smooth.isPrior(run.problem().prior())) {
            return false;
        }
        double[] logWeights =
                Approximation.prior(run.problem().prior())
                        .sample(BREADTH_DRAWS, run, run.random("auto breadth"))
                        .stream()
                        .mapToDouble(Draw::logWeight)
                        .toArray();
        double largest = Arrays.stream(logWeights).max().orElseThrow();
        return Arrays.stream(logWeights)
                        .filter(logWeight -> logWeight > largest - 2)
                        .count()
                > BROAD * BREADTH_DRAWS;
    }

    /** Where sampling can reach the tolerance it goes first, since a grid's unchecked error may flatter it. */
    private List<Entrant> survivors(List<Attempt> latest, int share) {
        double least = best().errorEstimate();
        return latest.stream()
                .filter(tried ->
                        tried.estimate.stop() == Estimate.Stop.BUDGET_SPENT && tried.entrant.approximation.isComplete())
                .filter(tried -> isSamplingThatMayDo(tried) || !(checked(tried) > HOPELESS * least))
                // At best, sampling's error falls as its solves grow.
                .filter(tried -> !tried.entrant.is(SAMPLING)
                        || samplingMayDo
                        || tried.error() <= least
                        || tried.error() < share * run.goal().tolerance())
                .sorted(Comparator.comparing((Attempt tried) -> !isSamplingThatMayDo(tried))
                        .thenComparingDouble(Contest::checked))
                .map(Attempt::entrant)
                .toList();
    }

    /** The boxes' error is a bound that falls fast and steadily, so it counts for less than another's estimate. */
    private static double checked(Attempt tried) {
        return tried.error() / (tried.entrant.is(BOXES) ? HOPELESS : 1);
    }

    private boolean isSamplingThatMayDo(Attempt attempt) {
        return samplingMayDo && attempt.entrant.is(SAMPLING);
    }

    private Estimate best() {
        return Collections.min(attempts).estimate;
    }

    private Attempt attempt(Entrant entrant, long solves) {
        NestedRun trial = new NestedRun(run).with(entrant.approximation).withBudget(solves);
        Estimate estimate = Auto.told(
                "It was integrated by " + entrant.integrator.type() + ". ", entrant.integrator.estimate(trial));
        Attempt attempt = new Attempt(entrant, estimate, trial.evaluator().solves());
        attempts.add(attempt);
        return attempt;
    }
}
