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
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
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
    /** A pilot draw with this many times the mean weight gets a chart. */
    private static final double HEAVY = 10;

    /** A search ends when its step gains less than this in log density. */
    private static final double SETTLED = 0.02;
    /** A point is covered if its weight is at most this many times the mean. */
    private static final double LOG_COVERED = Math.log(20);
    /** A part is dropped if it seems this far below the tolerance, in log mass; the estimate comes from one point. */
    private static final double LOG_NEGLIGIBLE = -7;
    /** The share of a chart that guards the tails. */
    private static final double DEFENSIVE = 0.04;
    /** Pivots that the data narrow by these factors are tried as the ridge's. */
    private static final double[] STIFFNESSES = {100, 10, 2};

    /** Weights whose variance is below this, relative to their squared mean, need no ridge. */
    private static final double EVEN_ENOUGH = 0.3;
    /** Following a ridge must cut the weights' variance by this factor to be worth its solves. */
    private static final double RIDGE_COST = 3;

    /** Every other search starts farther out than its anchor, by up to this many standard deviations. */
    private static final double WIDEST_START = 5.5;

    /** A search's end, and the log of the mass that a chart there would cover. */
    private record Find(Descent.End end, double logMass) {}

    private final RunContext run;
    private final Problem problem;
    private final Landscape landscape;
    private final RandomGenerator random;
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
        steadySlopes = new double[landscape.dimension()];
        pilots = run.evaluator().isSurrogate() ? 256 : 48;
    }

    Approximation approximate(List<double[]> starts, Approximator.Search search) {
        int dimension = landscape.dimension();
        boolean thorough = search != Approximator.Search.BRIEF;
        int batch = !thorough ? 3 : run.evaluator().isSurrogate() ? 40 + 400 / (4 + dimension) : 16;
        List<Find> given = search(starts.isEmpty() ? List.of(new double[dimension]) : starts, false);
        List<Find> found = search(randomStarts(batch), true);
        measureSlopes(found);
        cover(given, false);
        int known = finds.size();
        cover(found, true);
        while (thorough && complete && finds.size() > known) {
            known = finds.size();
            // The more parts there are, the more starts it takes to be sure of all.
            cover(search(randomStarts(Math.max(batch, batch * known / 3)), true), true);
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
        List<double[]> centres = finds.stream()
                .sorted(Comparator.comparingDouble(find -> -find.logMass()))
                .map(find -> find.end().point())
                .toList();
        Mixture guarded =
                repaired.isPrior(problem.prior()) ? repaired : repaired.plus(Chart.prior(landscape), DEFENSIVE);
        return new Mixture(
                problem,
                guarded.parts(),
                guarded.shares(),
                centres,
                complete,
                Smoothing.of(repaired, pilot.draws(), run, landscape));
    }

    /** Takes each variable's lowest slope but for a tenth, over the finds that are near the best. */
    private void measureSlopes(List<Find> found) {
        List<Find> near = found.stream()
                .filter(find -> find.logMass() > found.get(0).logMass() + LOG_NEGLIGIBLE)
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

    private List<double[]> randomStarts(int count) {
        return Stream.generate(() -> IntStream.range(0, landscape.dimension())
                        .mapToDouble(
                                j -> landscape.isBounded(j) ? random.nextDouble(-0.999, 0.999) : random.nextGaussian())
                        .toArray())
                .limit(count)
                .toList();
    }

    private List<Find> search(List<double[]> starts, boolean anchored) {
        List<Find> found = new ArrayList<>();
        run.forEachTask(starts.size(), i -> {
                    double[] start = starts.get(i);
                    return landscape.remaining() < Descent.leastSolves(landscape)
                            ? Optional.<Find>empty()
                            : Optional.of(descend(
                                    anchored && i % 2 == 1 ? widened(start) : start,
                                    anchored ? new Penalty(start, Penalty.BULK) : Penalty.bulk(start.length)));
                })
                .forEach(find -> find.ifPresentOrElse(found::add, () -> complete = false));
        found.sort(Comparator.comparingDouble(find -> -find.logMass()));
        run.progress(Double.NaN);
        return found;
    }

    /** A mode in the prior's tail has a small basin and little mass, but may still carry a variance. */
    private double[] widened(double[] start) {
        return IntStream.range(0, start.length)
                .mapToDouble(j ->
                        landscape.isBounded(j) ? Math.sin(start[j] * 1.55) : WIDEST_START * Math.tanh(start[j] / 2))
                .toArray();
    }

    private Find descend(double[] start, Penalty penalty) {
        Descent.End end = Descent.from(start, landscape, penalty, SETTLED);
        Chart chart = Chart.of(end.model());
        double logMass = -end.misfit() - chart.logRatios(new double[][] {end.point()}, false, landscape)[0];
        // A search that stopped early has a chart whose mass lies elsewhere; no part outweighs its best likelihood.
        return new Find(end, Math.min(logMass, -end.misfit() + end.model().variables()));
    }

    private void cover(List<Find> found, boolean anchored) {
        for (Find find : found) {
            if (anchored && needsChart(find) && landscape.remaining() >= Descent.leastSolves(landscape)) {
                Find mode = descend(find.end().point(), Penalty.bulk(landscape.dimension()));
                if (needsChart(mode)) {
                    add(mode);
                }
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
        if (!(find.logMass() > logZ + LOG_NEGLIGIBLE + Math.log(run.goal().tolerance() / largestPrecision))) {
            return false;
        }
        if (!affords(mixture, 1)) {
            complete = false;
            return false;
        }
        double logRatio = mixture.logRatios(new double[][] {find.end().point()}, -1, landscape)[0];
        return -find.end().misfit() - logRatio > logZ + LOG_COVERED;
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
                : mixture.plus(chart, Math.max(0.05, Math.min(0.95, Math.exp(logShare))));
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
            LinearModel model = landscape.linearise(heaviest.standard(), landscape.at(heaviest.standard()));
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
