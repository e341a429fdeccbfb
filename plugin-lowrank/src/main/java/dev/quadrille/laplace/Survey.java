package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.Normal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a mixture that covers the posterior.
 *
 * <p>Searches from random starts, each held by a random anchor, end at rough posterior samples in every mode and along
 * every ridge. One where the mixture is far too thin gets a chart. Then pilot draws set the shares, and heavy draws get
 * charts as well.
 */
final class Survey {
    private static final int MOST_CHARTS = 40;
    private static final int MOST_REPAIRS = 8;
    private static final int CHECKING_SEARCHES = 32;
    /** A pilot draw with this many times the mean weight gets a chart. */
    private static final double HEAVY = 10;

    /** The least and the largest share of the chart that guards the tails. */
    private static final double DEFENSIVE = 0.04;

    private static final double MOST_DEFENSIVE = 0.4;
    /** Pivots that the data narrow by these factors are tried as the ridge's. */
    private static final double[] STIFFNESSES = {100, 10, 2};

    /** Weights whose variance is below this, relative to their squared mean, need no ridge. */
    private static final double EVEN_ENOUGH = 0.3;
    /** Following a ridge must cut the weights' variance by this factor to be worth its solves. */
    private static final double RIDGE_COST = 3;

    private final RunContext run;
    private final Problem problem;
    private final Landscape landscape;
    private final RandomGenerator random;
    private final Searches searches;
    private final int pilots;
    private final double[] steadySlopes;
    private final List<Find> finds = new ArrayList<>();
    private @Nullable Mixture mixture;
    private double logZ = Double.NEGATIVE_INFINITY;
    private boolean complete = true;
    /** Of any variable in any part. Against so small a variance, a distant part counts that many times its mass. */
    private double largestPrecision = 1;

    Survey(RunContext outer) {
        run = new NestedRun(outer).withBudget(outer.evaluator().remaining() / 2);
        problem = run.problem();
        landscape = new Landscape(problem, run.evaluator());
        random = run.random("survey");
        searches = new Searches(run, landscape, random);
        steadySlopes = new double[landscape.dimension()];
        pilots = run.evaluator().isSurrogate() ? 256 : 48;
    }

    Approximation approximate(List<double[]> starts, Approximator.Search search) {
        int dimension = landscape.dimension();
        boolean thorough = search != Approximator.Search.BRIEF;
        int batch = !thorough ? 3 : run.evaluator().isSurrogate() ? 40 + 400 / (4 + dimension) : 16;
        List<Find> given = searches.modesFrom(Stream.concat(
                        starts.isEmpty() ? Stream.of(new double[dimension]) : starts.stream(),
                        problem.nominal().stream())
                .toList());
        List<Find> found = searches.atRandom(batch);
        if (thorough) {
            Parts parts = new Parts(
                    run,
                    landscape,
                    searches,
                    Stream.concat(given.stream(), found.stream()).toList());
            // Far parts lie on plateaus, where no chart holds. Without a fit, they would be missed.
            boolean far = parts.someAreFar();
            if (far || search == Approximator.Search.FITTED) {
                if (Adaptation.suits(landscape) && parts.exist()) {
                    return fitted(parts, far);
                }
                complete = false;
            }
        }
        measureSlopes(found);
        cover(given, false);
        int known = finds.size();
        cover(found, true);
        while (thorough && complete && searches.allMade() && finds.size() > known) {
            known = finds.size();
            // The more parts there are, the more starts it takes to be sure of all.
            cover(searches.atRandom(Math.max(batch, batch * known / 3)), true);
        }
        if (mixture == null) {
            return new Mixture(
                    problem,
                    List.of(Chart.prior(landscape)),
                    new double[] {1},
                    List.of(new double[dimension]),
                    false,
                    null);
        }
        Pilot pilot = repair(mixture, search == Approximator.Search.THOROUGH ? MOST_REPAIRS : 0);
        Mixture repaired = pilot.mixture();
        List<double[]> centres =
                finds.stream().sorted(Find.HEAVIEST_FIRST).map(Find::point).toList();
        Mixture guarded = repaired.isPrior(problem.prior())
                ? repaired
                : repaired.plus(Chart.guard(landscape, repaired.parts()), defensiveShare(pilot.draws()));
        return new Mixture(
                problem,
                guarded.parts(),
                guarded.shares(),
                centres,
                complete && searches.allMade(),
                Smoothing.of(repaired, pilot.draws(), run, landscape));
    }

    /**
     * No weight exceeds the mean by more than 1 / (share breadth), where the breadth is the evidence over the highest
     * likelihood. About that part of the prior's draws is of use, so a broad posterior can afford more of them.
     */
    private double defensiveShare(List<Draw> pilot) {
        double leastMisfit = pilot.stream()
                .mapToDouble(draw -> draw.solution().misfit())
                .filter(Double::isFinite)
                .min()
                .orElse(Double.NEGATIVE_INFINITY);
        double breadth = Math.exp(logZ + leastMisfit);
        return breadth > DEFENSIVE ? Math.min(breadth, MOST_DEFENSIVE) : DEFENSIVE;
    }

    /** The fit is complete if it covers the ends of fresh searches, which had no part in it. */
    private Approximation fitted(Parts parts, boolean far) {
        boolean explored = parts.explore(far);
        List<Find> fresh = searches.atRandom(CHECKING_SEARCHES);
        Adaptation adaptation = new Adaptation(run, parts.charts(), landscape);
        FittedMixture fit = adaptation.fit(parts.centres());
        return fit.with(
                fit.centres(),
                fit.isComplete()
                        && explored
                        && searches.allMade()
                        && fresh.stream().allMatch(find -> !parts.matters(find) || adaptation.covers(fit, find)));
    }

    /** Takes each variable's lowest slope but for a tenth, over the finds that are near the best. */
    private void measureSlopes(List<Find> found) {
        List<Find> near = found.stream()
                .filter(find -> find.logMass() > found.getFirst().logMass() + Find.LOG_NEGLIGIBLE)
                .toList();
        Arrays.setAll(
                steadySlopes,
                j -> near.stream()
                        .mapToDouble(find -> Vectors.norm(find.end().model().columns()[j]))
                        .sorted()
                        .skip(near.size() / 10)
                        .findFirst()
                        .orElse(Double.POSITIVE_INFINITY));
    }

    private void cover(List<Find> found, boolean anchored) {
        for (Find find : found) {
            if (anchored && needsChart(find) && landscape.remaining() >= Descent.leastSolves(landscape)) {
                searches.modesFrom(List.of(find.point())).stream()
                        .filter(this::needsChart)
                        .forEach(this::add);
            }
            if (needsChart(find)) {
                add(find);
            }
        }
    }

    private boolean needsChart(Find find) {
        if (mixture == null) {
            return Double.isFinite(find.logMass());
        }
        if (!(find.logMass() > logZ + Find.LOG_NEGLIGIBLE + Math.log(run.goal().tolerance() / largestPrecision))) {
            return false;
        }
        if (!affords(mixture, 1)) {
            complete = false;
            return false;
        }
        double logRatio = mixture.logRatios(new double[][] {find.end().point()}, -1, landscape)[0];
        return !find.isCovered(logRatio, logZ);
    }

    private void add(Find find) {
        if (finds.size() == MOST_CHARTS) {
            complete = false;
            return;
        }
        finds.add(find);
        for (double[] column : find.end().model().columns()) {
            largestPrecision = Math.max(largestPrecision, Vectors.dot(column, column));
        }
        Chart chart = bestVariant(Chart.of(find.end().model(), steadySlopes));
        double logShare = find.logMass() - Normal.logSum(logZ, find.logMass());
        logZ = Normal.logSum(logZ, find.logMass());
        mixture = mixture == null
                ? Mixture.of(problem, chart)
                : mixture.plus(chart, Math.clamp(Math.exp(logShare), 0.05, 0.95));
        mixture = balance(mixture, pilots).mixture();
    }

    /** The linear chart, unless following the ridge gives much more even weights. */
    private Chart bestVariant(Chart linear) {
        Chart best = linear;
        double cost = scatter(linear);
        for (int pivots : Arrays.stream(STIFFNESSES)
                .mapToInt(linear::pivotsNarrowedBy)
                .filter(count -> count > 0)
                .distinct()
                .toArray()) {
            if (cost > EVEN_ENOUGH) {
                Chart following = linear.following(pivots, run.goal().tolerance());
                // Where nearly all weight is on a few draws, the pilots understate how bad it is.
                double other = (cost < HEAVY ? RIDGE_COST : 0.5) * scatter(following);
                best = other < cost ? following : best;
                cost = Math.min(cost, other);
            }
        }
        return best;
    }

    /** The weights' variance over their squared mean. */
    private double scatter(Chart chart) {
        Mixture alone = Mixture.of(problem, chart);
        return affords(alone, pilots / 2)
                ? 1 / Draws.efficiency(alone.sample(pilots / 2, run, random)) - 1
                : Double.POSITIVE_INFINITY;
    }

    private boolean affords(Mixture candidate, int draws) {
        return landscape.remaining() >= (long) (draws + candidate.charts()) * candidate.mostSolvesPerDraw();
    }

    private record Pilot(Mixture mixture, List<Draw> draws) {}

    /** Gives each chart the share of the posterior that its draws carry, but never next to nothing. */
    private Pilot balance(Mixture candidate, int size) {
        int count = Math.max(size, 12 * candidate.charts());
        if (!affords(candidate, count)) {
            return new Pilot(candidate, List.of());
        }
        List<Draw> draws = candidate.sample(count, run, random);
        double[] weights = Draws.weights(draws);
        double[] masses = new double[candidate.charts()];
        for (int chart = 0, from = 0; chart < masses.length; chart++) {
            int to = from + (int) Math.ceil(count * candidate.share(chart));
            masses[chart] = Arrays.stream(weights, from, to).sum() + 0.15 / masses.length;
            from = to;
        }
        logZ = Draws.logMass(draws);
        return new Pilot(candidate.with(candidate.parts(), masses), draws);
    }

    /** Adds a chart at the heaviest pilot draw for as long as the weights are uneven. */
    private Pilot repair(Mixture start, int repairs) {
        // The tighter the tolerance, the rarer the heavy draws that would spoil it.
        int size = repairs == 0 ? pilots : pilots * (run.goal().tolerance() < 3e-3 ? 12 : 3);
        Pilot pilot = balance(start, size);
        for (int i = 0;
                i < repairs && !pilot.draws().isEmpty() && landscape.remaining() >= Descent.leastSolves(landscape);
                i++) {
            Draw heaviest = Draws.heaviest(pilot.draws());
            if (Math.exp(heaviest.logWeight() - logZ) * pilot.draws().size() < HEAVY) {
                break;
            }
            double[][] point = {heaviest.standard()};
            LinearModel model = landscape.linearise(point, landscape.at(point)).getFirst();
            Chart chart = bestVariant(Chart.of(model));
            pilot = balance(
                    pilot.mixture()
                            .plus(
                                    affords(Mixture.of(problem, chart), 1) ? widenedToReach(chart, heaviest) : chart,
                                    1.0 / (1 + pilot.mixture().charts())),
                    size);
        }
        return pilot;
    }

    /** A linear model's chart can lead straight back to the mode. Tempering it then widens it until it covers the draw. */
    private Chart widenedToReach(Chart chart, Draw draw) {
        double[][] point = {draw.standard()};
        Chart best = chart;
        double density = chart.logRatios(point, false, landscape)[0];
        for (double widening = 2; widening <= 16 && -draw.solution().misfit() - density > logZ + 1; widening *= 2) {
            Chart wider = Chart.of(chart.model().tempered(widening));
            double other = wider.logRatios(point, false, landscape)[0];
            best = other > density ? wider : best;
            density = Math.max(density, other);
        }
        return best;
    }
}
