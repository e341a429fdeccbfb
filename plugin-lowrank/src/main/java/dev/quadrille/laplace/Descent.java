package dev.quadrille.laplace;

import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Minimises the misfit plus a penalty by Gauss-Newton steps in a trust region. Several searches step together, so that
 * their solves make one batch; each goes the way that it would alone.
 */
final class Descent {
    private static final int MOST_STEPS = 60;
    private static final int MOST_CORRECTIONS = 3;
    /** Short first steps keep a search in the basin where it began. */
    private static final double FIRST_RADIUS = 0.25;

    private static final double LEAST_RADIUS = 1e-9;

    /**
     * Where a search ended, with the linear model there.
     *
     * @param settled false if it ran out of steps or solves
     */
    record End(LinearModel model, double misfit, boolean settled) {
        double[] point() {
            return model.origin();
        }
    }

    /** Where a search begins, and what stands for the prior in it. */
    record Start(double[] point, Penalty penalty) {}

    /**
     * A point to try.
     *
     * @param length of the step, in its largest variable
     * @param promised the decrease that the linear model expects
     * @param expected the residuals that it expects
     * @param excess what the last correction of this step lost
     */
    private record Trial(
            double[] point, double length, double promised, double[] expected, int corrections, double excess) {}

    private final Landscape landscape;
    private final Penalty penalty;
    private final double gain;
    private Landscape.Height height;
    private LinearModel model;
    private double radius = FIRST_RADIUS;
    private int steps;
    private boolean settled;
    /** Null once the search has ended. */
    private @Nullable Trial trial;

    private Descent(Landscape landscape, Penalty penalty, double gain, Landscape.Height height, LinearModel model) {
        this.landscape = landscape;
        this.penalty = penalty;
        this.gain = gain;
        this.height = height;
        this.model = model;
        propose();
    }

    /** The solves without which no search can begin. */
    static long leastSolves(Landscape landscape) {
        return 1 + landscape.solvesPerLinearisation();
    }

    /** @param gain it stops once a step promises or brings less than this */
    static End from(double[] start, Landscape landscape, Penalty penalty, double gain) {
        return from(List.of(new Start(start, penalty)), landscape, gain).getFirst();
    }

    /** Needs {@link #leastSolves} for each start. */
    static List<End> from(List<Start> starts, Landscape landscape, double gain) {
        double[][] points = starts.stream().map(Start::point).toArray(double[][]::new);
        List<Landscape.Height> heights = landscape.at(points);
        List<LinearModel> models = landscape.linearise(points, heights);
        List<Descent> searches = IntStream.range(0, points.length)
                .mapToObj(i -> new Descent(landscape, starts.get(i).penalty, gain, heights.get(i), models.get(i)))
                .toList();
        while (true) {
            List<Descent> active = searches.stream()
                    .filter(search -> search.trial != null)
                    .limit(Math.max(0, landscape.remaining() / leastSolves(landscape)))
                    .toList();
            if (active.isEmpty()) {
                return searches.stream()
                        .map(search -> new End(search.model, search.height.misfit(), search.settled))
                        .toList();
            }
            step(active, landscape);
        }
    }

    private static void step(List<Descent> searches, Landscape landscape) {
        double[][] points =
                searches.stream().map(search -> search.trial().point).toArray(double[][]::new);
        List<Landscape.Height> heights = landscape.at(points);
        int[] accepted = IntStream.range(0, points.length)
                .filter(i -> searches.get(i).accepts(heights.get(i)))
                .toArray();
        List<LinearModel> models = landscape.linearise(
                Arrays.stream(accepted).mapToObj(i -> points[i]).toArray(double[][]::new),
                Arrays.stream(accepted).mapToObj(heights::get).toList());
        for (int k = 0; k < accepted.length; k++) {
            searches.get(accepted[k]).moveTo(heights.get(accepted[k]), models.get(k));
        }
    }

    private Trial trial() {
        return Objects.requireNonNull(trial);
    }

    /** The decrease from here to another point. */
    private double decrease(Landscape.Height there, double[] point) {
        return height.smooth().misfit()
                + penalty.value(landscape, model.origin())
                - (there.smooth().misfit() + penalty.value(landscape, point));
    }

    private void propose() {
        trial = null;
        settled |= radius <= LEAST_RADIUS;
        if (settled || steps == MOST_STEPS || !height.isFinite()) {
            return;
        }
        double[] point = model.origin();
        double[] step = Vectors.add(model.minimise(penalty), -1, point);
        double length = Arrays.stream(step).map(Math::abs).max().orElse(0);
        settled = !(promise(Vectors.add(point.clone(), 1, step)) > gain);
        if (!settled) {
            double[] next = Vectors.add(point.clone(), Math.min(1, radius / length), step);
            trial = new Trial(
                    next,
                    Math.min(radius, length),
                    promise(next),
                    model.residualsAt(next),
                    0,
                    Double.POSITIVE_INFINITY);
        }
    }

    /** The decrease that the linear model expects. */
    private double promise(double[] next) {
        double[] after = model.residualsAt(next);
        return (Vectors.dot(model.residuals(), model.residuals()) - Vectors.dot(after, after)) / 2
                - Vectors.dot(model.slopes(), Vectors.add(next.clone(), -1, model.origin()))
                + penalty.value(landscape, model.origin())
                - penalty.value(landscape, next);
    }

    /**
     * Judges the trial, and if it is refused, finds the next. A step along a narrow, curved valley climbs its wall. So
     * before a step is shortened, it is bent back by the same derivatives to the residuals that were expected: a
     * second-order correction.
     */
    private boolean accepts(Landscape.Height there) {
        Trial tried = trial();
        double decrease = decrease(there, tried.point);
        if (decrease > Math.max(0, 0.1 * tried.promised)) {
            return true;
        }
        if (there.isFinite() && -decrease < tried.excess / 2 && tried.corrections < MOST_CORRECTIONS) {
            double[] excess = Vectors.add(model.reduce(there.residuals()), -1, tried.expected);
            double[] bent = model.correction(tried.point, excess).minimise(new Penalty(tried.point, Penalty.BULK));
            trial = new Trial(bent, tried.length, tried.promised, tried.expected, tried.corrections + 1, -decrease);
        } else {
            radius = tried.length / 3;
            propose();
        }
        return false;
    }

    private void moveTo(Landscape.Height there, LinearModel linear) {
        settled = decrease(there, linear.origin()) < gain / 4;
        radius = Math.max(radius, 2 * trial().length);
        height = there;
        model = linear;
        steps++;
        propose();
    }
}
