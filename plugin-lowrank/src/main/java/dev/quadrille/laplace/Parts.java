package dev.quadrille.laplace;

import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.probability.Leverage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The distinct parts of the posterior that searches have found. A part is <em>far</em> if it matters only because a prior
 * spans decades. A rate that the data allow, however
 * faintly, to be a million times its usual value has most of its variance there. Random starts seldom reach such a part,
 * so the searches hop: from each part, with one variable at a time moved to an end of its range.
 */
final class Parts {
    /** A point is far if the parameters' own scale multiplies its leverage by this. */
    private static final double AMPLIFIED = 100;
    /** Hops go near an end of a variable's range: so far out for a uniform variable, and for a normal one. */
    private static final double[] ENDS = {0.9, 3};

    private static final int MOST_HOPS = 48;
    private static final int MOST_VISITS = 40;
    private static final int RANDOM_STARTS = 64;
    private static final int DRAWS = 32;

    /** A find with its chart, the log of its mass times its mean leverage, and whether it is far. */
    private record Part(Find find, Chart chart, double logWorth, boolean isFar) {}

    private record Hop(int variable, double value, double amplification) {
        double[] from(double[] point) {
            double[] moved = point.clone();
            moved[variable] = value;
            return moved;
        }
    }

    private final RunContext run;
    private final Landscape landscape;
    private final Searches searches;
    private final RandomGenerator random;
    private final List<Find> finds = new ArrayList<>();
    /** The parts that have been hopped from. */
    private final List<Part> visited = new ArrayList<>();

    private List<Part> parts = List.of();

    Parts(RunContext run, Landscape landscape, Searches searches, List<Find> first) {
        this.run = run;
        this.landscape = landscape;
        this.searches = searches;
        random = run.random("far parts");
        add(first);
    }

    private void add(List<Find> found) {
        found.stream().filter(find -> Double.isFinite(find.logMass())).forEach(finds::add);
        finds.sort(Find.HEAVIEST_FIRST);
    }

    boolean exist() {
        return !finds.isEmpty();
    }

    /** This takes no solves unless some parameter could be far. */
    boolean someAreFar() {
        if (!exist()) {
            return false;
        }
        double[] best = finds.getFirst().point();
        List<Hop> far =
                hops(best).stream().filter(hop -> hop.amplification > AMPLIFIED).toList();
        if (far.isEmpty()) {
            return false;
        }
        add(searches.near(far.stream()
                .flatMap(hop -> Stream.of(hop.from(best), hop.from(searches.anywhere())))
                .toList()));
        sort();
        return parts.stream().anyMatch(Part::isFar);
    }

    /** Searches at random, and if asked, hops from each part until that shows no new one. False if there were too many. */
    boolean explore(boolean hops) {
        add(searches.atRandom(RANDOM_STARTS));
        sort();
        while (hops && searches.allMade()) {
            Optional<Part> next = parts.stream()
                    .filter(part -> !isCovered(part.find, visited))
                    .findFirst();
            if (next.isEmpty() || visited.size() == MOST_VISITS) {
                return next.isEmpty();
            }
            visited.add(next.get());
            double[] point = next.get().find.point();
            add(searches.near(hops(point).stream().map(hop -> hop.from(point)).toList()));
            sort();
        }
        return true;
    }

    /** The charts of the parts that matter, the most important first. */
    List<Chart> charts() {
        return parts.stream().map(Part::chart).toList();
    }

    /** The heaviest comes first. */
    List<double[]> centres() {
        return parts.stream()
                .map(Part::find)
                .sorted(Find.HEAVIEST_FIRST)
                .map(Find::point)
                .toList();
    }

    /** Whether a find has the mass to matter, even if it is not far. */
    boolean matters(Find find) {
        return find.logMass() > logLeast();
    }

    private double logLeast() {
        return finds.getFirst().logMass()
                + Find.LOG_NEGLIGIBLE
                + Math.log(run.goal().tolerance());
    }

    private double[] best() {
        return finds.getFirst().point();
    }

    /** The moves to the ends, those that could matter most first. */
    private List<Hop> hops(double[] point) {
        Leverage leverage = leverage();
        return IntStream.range(0, 2 * point.length)
                .mapToObj(k -> new Hop(k / 2, (k % 2 == 0 ? 1 : -1) * ENDS[landscape.isBounded(k / 2) ? 0 : 1], 0))
                .filter(hop -> Math.abs(point[hop.variable] / hop.value - 1) > 0.2)
                .map(hop -> new Hop(hop.variable, hop.value, leverage.amplification(hop.from(best()))))
                .sorted(Comparator.comparingDouble(hop -> -hop.amplification))
                .limit(MOST_HOPS)
                .toList();
    }

    /** As it would be if the heaviest find were all there is. */
    private Leverage leverage() {
        double[][] typical = Chart.of(finds.getFirst().end().model()).sample(2 * DRAWS, landscape, random);
        double[] weights = new double[typical.length];
        Arrays.fill(weights, 1.0 / weights.length);
        return new Leverage(run, Arrays.asList(typical), weights);
    }

    /** Keeps the finds that matter and that no heavier one covers. */
    private void sort() {
        Leverage leverage = leverage();
        double logLeast = logLeast();
        List<Part> kept = new ArrayList<>();
        for (Find find : finds) {
            if (find.logMass() + Math.log(Leverage.MOST) > logLeast && !isCovered(find, kept)) {
                Chart chart = Chart.of(find.end().model());
                double[][] points = chart.sample(DRAWS, landscape, random);
                double logWorth = find.logMass()
                        + Math.log(Arrays.stream(points)
                                .mapToDouble(leverage::at)
                                .average()
                                .orElseThrow());
                long far = Arrays.stream(points)
                        .filter(point -> leverage.amplification(point) > AMPLIFIED)
                        .count();
                if (logWorth > logLeast) {
                    kept.add(new Part(find, chart, logWorth, far > DRAWS / 4));
                }
            }
        }
        kept.sort(Comparator.comparingDouble(part -> -part.logWorth));
        parts = kept;
    }

    private boolean isCovered(Find find, List<Part> others) {
        return others.stream()
                .anyMatch(other -> find.isCovered(
                        other.chart.logRatios(new double[][] {find.point()}, false, landscape)[0],
                        other.find.logMass()));
    }
}
