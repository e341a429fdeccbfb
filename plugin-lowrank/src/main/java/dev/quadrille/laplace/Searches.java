package dev.quadrille.laplace;

import dev.quadrille.api.estimator.RunContext;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Searches for the posterior's modes, within a run's budget. */
final class Searches {
    /** A search ends when its step gains less than this in log density. */
    private static final double SETTLED = 0.02;
    /** Every other search starts farther out than its anchor, by up to this many standard deviations. */
    private static final double WIDEST_START = 5.5;
    /** Searches step together only as far as the budget has so many steps for each. */
    private static final int USUAL_STEPS = 30;
    /** Their derivatives take at most so many numbers. */
    private static final long MOST_NUMBERS = 1 << 24;

    private final RunContext run;
    private final Landscape landscape;
    private final RandomGenerator random;
    private boolean allMade = true;

    Searches(RunContext run, Landscape landscape, RandomGenerator random) {
        this.run = run;
        this.landscape = landscape;
        this.random = random;
    }

    /** False once a search had to be left out for lack of solves. */
    boolean allMade() {
        return allMade;
    }

    /** A draw of the prior's standard variables. */
    double[] anywhere() {
        return IntStream.range(0, landscape.dimension())
                .mapToDouble(j -> landscape.isBounded(j) ? random.nextDouble(-0.999, 0.999) : random.nextGaussian())
                .toArray();
    }

    /** From random starts, each held by a random anchor, so that they end at rough posterior samples. */
    List<Find> atRandom(int count) {
        return from(IntStream.range(0, count)
                .mapToObj(i -> {
                    double[] anchor = anywhere();
                    return new Descent.Start(i % 2 == 1 ? widened(anchor) : anchor, new Penalty(anchor, Penalty.BULK));
                })
                .toList());
    }

    /** A mode in the prior's tail has a small basin and little mass, but may still carry a variance. */
    private double[] widened(double[] start) {
        return IntStream.range(0, start.length)
                .mapToDouble(j ->
                        landscape.isBounded(j) ? Math.sin(start[j] * 1.55) : WIDEST_START * Math.tanh(start[j] / 2))
                .toArray();
    }

    /** Each search is held by its start, so on a plateau it stays there. */
    List<Find> near(List<double[]> starts) {
        return from(starts.stream()
                .map(start -> new Descent.Start(start, new Penalty(start, Penalty.BULK)))
                .toList());
    }

    /** Each search ends in the bulk of a mode. */
    List<Find> modesFrom(List<double[]> starts) {
        return from(starts.stream()
                .map(start -> new Descent.Start(start, Penalty.bulk(start.length)))
                .toList());
    }

    /** The heaviest find comes first. */
    private List<Find> from(List<Descent.Start> starts) {
        long each = Descent.leastSolves(landscape);
        long fit = MOST_NUMBERS
                / (1
                        + (long) landscape.dimension()
                                * (1
                                        + run.problem().observations()
                                        + run.problem().predictions()));
        int width = run.evaluator().isSurrogate()
                ? 1
                : (int) Math.max(1, Math.min(starts.size(), Math.min(fit, landscape.remaining() / each / USUAL_STEPS)));
        List<Find> found = new ArrayList<>();
        run.forEachTask((starts.size() + width - 1) / width, group -> {
                    List<Descent.Start> some =
                            starts.subList(group * width, Math.min(starts.size(), (group + 1) * width));
                    return landscape.remaining() < each * some.size()
                            ? List.<Find>of()
                            : Descent.from(some, landscape, SETTLED).stream()
                                    .map(this::weighed)
                                    .toList();
                })
                .forEach(found::addAll);
        allMade &= found.size() == starts.size();
        found.sort(Find.HEAVIEST_FIRST);
        run.progress(Double.NaN);
        return found;
    }

    private Find weighed(Descent.End end) {
        Chart chart = Chart.of(end.model());
        double logMass = -end.misfit() - chart.logRatios(new double[][] {end.point()}, false, landscape)[0];
        // A search that stopped early has a chart whose mass lies elsewhere; no part outweighs its best likelihood.
        return new Find(end, Math.min(logMass, -end.misfit() + end.model().variables()));
    }
}
