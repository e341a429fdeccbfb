package dev.quadrille.helmholtz;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.SolveException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Chooses the number of nodes for each wavenumber, by comparing solves of the extreme shapes with finer ones. */
final class Resolver {
    private static final int LEAST_NODES = 16;
    private static final int MOST_NODES = 2048;

    /** The limits of k r, and of |index| k r. */
    private static final double LEAST_SIZE = 1e-4, MOST_SIZE = 200, MOST_INNER_SIZE = 400;

    /** Covers the finer solve's own error, and shapes that are somewhat worse than those tried. */
    private static final double MARGIN = 4;

    /** An error below this that so many refinements do not halve is rounding, as at a sharp resonance. */
    private static final double ROUNDING_AT_MOST = 1e-7;

    private static final int MOST_STALLS = 4;

    private static final int LEAST_LEVEL_NODES = 12;
    private static final double LEAST_LEVEL_GAIN = 3;
    private static final double MOST_LEVEL_ERROR = 0.01;

    /** Beyond the prior's reach, more than this many times the study's nodes are spent on a modest error only. */
    private static final int MOST_GROWTH = 3;

    private static final double MODEST_ERROR = 1e-4;

    /**
     * A wavenumber's resolution.
     *
     * @param roundings for each of the channel's probes, a bound on the noise in its output
     * @param coarserLevels how many levels lie below this resolution
     */
    record Resolved(Channel channel, int nodes, double[] roundings, int coarserLevels) {}

    final Discretisations discretisations;

    private final Settings model;
    private final Reach reach;
    private final double allowed;

    Resolver(Settings model, Reach reach, Discretisations discretisations) {
        this.model = model;
        this.reach = reach;
        this.discretisations = discretisations;
        allowed = model.get(Helmholtz.ACCURACY) / MARGIN;
    }

    void requireWithinLimits(Channel channel) {
        double size = channel.light().wavenumber() * reach.largestRadius();
        double inner = channel.equation().largestWavenumber() * reach.largestRadius();
        String cause = size < LEAST_SIZE
                ? "k times the radius is " + Numbers.brief(size) + ", below the limit of " + Numbers.brief(LEAST_SIZE)
                : size > MOST_SIZE
                        ? "k times the radius reaches " + Numbers.brief(size) + ", above the limit of "
                                + Numbers.brief(MOST_SIZE)
                        : "|index| times k times the radius reaches " + Numbers.brief(inner) + ", above the limit of "
                                + Numbers.brief(MOST_INNER_SIZE);
        if (!(size >= LEAST_SIZE && size <= MOST_SIZE && inner <= MOST_INNER_SIZE)) {
            throw channel.light()
                    .origin()
                    .error("gives the particle a size beyond the model's range: " + cause
                            + "; check that the wavelength and the radius have one unit, or change either");
        }
    }

    Resolved resolve(Channel channel) {
        double innerSize = channel.equation().largestWavenumber() * reach.typicalRadius();
        int nodes = Math.max(LEAST_NODES, roundUp(3 * innerSize));
        List<Search> searches = new ArrayList<>();
        for (double[] point : reach.extremes(channel.points())) {
            searches.add(new Search(channel, discretisations.radius.series(point), allowed));
        }
        searches.forEach(this::requireSmooth);
        for (Search search : searches) {
            nodes = search.leastNodes(nodes, MOST_NODES).orElseThrow(() -> unresolved(search));
        }
        double[] roundings = new double[channel.probes().size()];
        double amplification = searches.getFirst().amplification(nodes);
        for (Search search : searches) {
            double[] own = search.reference().roundings();
            Arrays.setAll(roundings, i -> Math.max(roundings[i], amplification * own[i]));
        }
        return new Resolved(channel, nodes, roundings, searches.getFirst().coarserLevels(nodes));
    }

    /** The study's nodes, or more for a point beyond the reach that they were chosen for. */
    int nodesAt(Resolved resolved, double[] point, double[] series) {
        if (reach.covers(point)) {
            return resolved.nodes;
        }
        int most = Math.min(MOST_NODES, MOST_GROWTH * resolved.nodes);
        double size = resolved.channel.equation().largestWavenumber()
                * discretisations.curve(most, series).largestRadius();
        OptionalInt nodes = OptionalInt.empty();
        if (size <= MOST_INNER_SIZE) {
            nodes = new Search(resolved.channel, series, allowed).leastNodes(resolved.nodes, most);
            if (nodes.isEmpty()) {
                nodes = new Search(resolved.channel, series, Math.max(allowed, MODEST_ERROR))
                        .leastNodes(most, MOST_NODES);
            }
        }
        return nodes.orElseThrow(() -> new SolveException("the shape is more than six standard deviations out, and too"
                + " large or rough to resolve; narrow the prior, or bound it"));
    }

    private void requireSmooth(Search search) {
        if (search.nodesForShape > MOST_NODES) {
            throw discretisations
                    .radius
                    .expansion
                    .origin()
                    .error("is too rough for the accuracy " + Numbers.brief(MARGIN * allowed) + " within the limit of "
                            + MOST_NODES + " nodes; round its corners and steps, let its modes decay faster,"
                            + " or set a larger model.accuracy");
        }
    }

    private InputException unresolved(Search search) {
        return model.error(
                Helmholtz.ACCURACY,
                "is " + Numbers.brief(MARGIN * allowed) + ", but at the wavenumber "
                        + Numbers.brief(search.channel.light().wavenumber()) + " a shape is only confirmed to "
                        + Numbers.brief(MARGIN * search.error) + ", and no number of nodes up to the limit of "
                        + MOST_NODES + " mends that; set a larger accuracy, or make the particle smaller or smoother");
    }

    /** Each level has a quarter more nodes than the one before, which multiplies the digits that are right by as much. */
    static int onLevel(int nodes, int level) {
        int count = nodes;
        for (int step = 0; step < Math.abs(level); step++) {
            count = level > 0 ? roundUp(1.25 * count) : Math.min(count - 4, roundUp(0.8 * count));
        }
        return count;
    }

    private static int roundUp(double nodes) {
        return 4 * (int) Math.ceil(nodes / 4);
    }

    /** The solves of one shape at one wavenumber. */
    private final class Search {
        private final Channel channel;
        private final double[] series;
        private final double allowed;
        private final TreeMap<Integer, Trial> trials = new TreeMap<>();

        /** Fewer nodes drop frequencies of the shape that may matter, and two such solves could agree on a wrong value. */
        private final int nodesForShape;

        private double error;

        Search(Channel channel, double[] series, double allowed) {
            this.allowed = allowed;
            this.channel = channel;
            this.series = series;
            nodesForShape = roundUp(2 * highestFrequency() + 8);
        }

        /**
         * A ripple of frequency m and relative height a changes the field beside it by about a, which fades like
         * exp(-m distance / radius) once m is past the wave's own frequencies. Far away, m a^2 remains.
         */
        private int highestFrequency() {
            double typical = reach.typicalRadius();
            double waves = 2 * channel.equation().largestWavenumber() * reach.largestRadius();
            double gap = channel.points().stream()
                    .mapToDouble(point -> Math.max(0, Math.hypot(point.x(), point.y()) / reach.largestRadius() - 1))
                    .min()
                    .orElse(1);
            double effect = 0;
            for (int m = series.length / 2; m > 0; m--) {
                double height =
                        Math.hypot(series[2 * m - 1], series[2 * m]) / (discretisations.radius.log ? 1 : typical);
                double fading = StrictMath.pow(1 + Math.min(gap, 1), -Math.max(0, m - waves));
                effect += height * (fading + m * height) * Math.max(1, waves / 4);
                if (effect > allowed) {
                    return m;
                }
            }
            return 0;
        }

        /** Grows from {@code from} until a finer solve agrees, then bisects the last step. */
        OptionalInt leastNodes(int from, int most) {
            if (nodesForShape > finer(most)) {
                return OptionalInt.empty();
            }
            int failing = from - 4;
            int passing = Math.min(from, most);
            double best = ROUNDING_AT_MOST;
            int stalls = 0;
            while (!agrees(passing, Math.max(finer(passing), nodesForShape))) {
                stalls = error < best / 2 || error > ROUNDING_AT_MOST || passing < nodesForShape ? 0 : stalls + 1;
                best = stalls == 0 ? Math.min(error, ROUNDING_AT_MOST) : best;
                if (passing == most || stalls == MOST_STALLS) {
                    return OptionalInt.empty();
                }
                failing = passing;
                passing = Math.min(most, finer(passing));
            }
            while (passing - failing > Math.max(4, passing / 32)) {
                int middle = roundUp((failing + passing) / 2.0);
                if (agrees(middle, trials.lastKey())) {
                    passing = middle;
                } else {
                    failing = middle;
                }
            }
            return OptionalInt.of(passing);
        }

        private static int finer(int nodes) {
            return roundUp(1.25 * nodes + 4);
        }

        private boolean agrees(int nodes, int reference) {
            error = trial(reference).errorOf(trial(nodes));
            return error <= allowed;
        }

        /** Coarser levels count while their errors fall steadily, since two that agree would pass for converged. */
        int coarserLevels(int nodes) {
            double finerError = reference().errorOf(trial(nodes));
            for (int levels = 0; ; levels++) {
                int count = onLevel(nodes, -levels - 1);
                double own =
                        count < LEAST_LEVEL_NODES ? Double.NaN : reference().errorOf(trial(count));
                if (!(own >= LEAST_LEVEL_GAIN * finerError && own <= MOST_LEVEL_ERROR)) {
                    return levels;
                }
                finerError = own;
            }
        }

        Trial reference() {
            return trials.lastEntry().getValue();
        }

        /** How far the noise exceeds the usual rounding, from the second difference over a tiny change of size. */
        double amplification(int nodes) {
            Trial middle = trial(nodes);
            Trial smaller = solve(nodes, scaled(-0x1p-36));
            Trial larger = solve(nodes, scaled(0x1p-36));
            double most = 1;
            for (int i = 0; i < middle.values().length; i++) {
                double noise = Math.abs(smaller.values()[i] - 2 * middle.values()[i] + larger.values()[i]);
                most = Math.max(most, 2 * noise / middle.roundings()[i]);
            }
            return most;
        }

        private double[] scaled(double change) {
            double[] moved = series.clone();
            moved[0] += change * (discretisations.radius.log ? 1 : series[0]);
            return moved;
        }

        private Trial trial(int nodes) {
            return trials.computeIfAbsent(nodes, count -> solve(count, series));
        }

        private Trial solve(int nodes, double[] shape) {
            return Trial.of(channel, discretisations.curve(nodes, shape), nodes);
        }
    }
}
