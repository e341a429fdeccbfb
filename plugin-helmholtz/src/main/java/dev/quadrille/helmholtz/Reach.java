package dev.quadrille.helmholtz;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The shapes that a prior allows, and the extreme ones among them. In its standard variables they fill the box of the
 * uniform ones times a ball of the normal ones, so each feature of the shape goes out to six standard deviations.
 */
final class Reach {
    private static final double DEVIATIONS = 6;
    private static final int RANDOM_SHAPES = 4;
    private static final int WATCHED_POINTS = 3;

    /** A radius that falls below this part of its largest is taken to reach zero between the samples. */
    private static final double LEAST_SHARE = 1e-4;

    private final Radius radius;
    private final JointLaw prior;
    private final boolean[] normal;
    private final double[] centre;
    private final double[] centreSamples;

    /** For each standard variable, what a unit of it adds to the samples. */
    private final double[][] directions;

    /** For each parameter, the values that are covered. */
    private final Interval[] covered;

    private final List<double[]> extremes = new ArrayList<>();
    private double largestRadius;

    Reach(Radius radius, JointLaw prior) {
        this.radius = radius;
        this.prior = prior;
        int dimension = prior.dimension();
        normal = new boolean[dimension];
        centre = point(new double[dimension]);
        centreSamples = radius.samples(centre);
        directions = new double[dimension][];
        double[] below = new double[dimension];
        double[] above = new double[dimension];
        for (int j = 0; j < dimension; j++) {
            normal[j] = prior.standard(j) == StandardVariable.NORMAL;
            double[] samples = radius.samples(along(j, 1));
            Arrays.setAll(samples, i -> samples[i] - centreSamples[i]);
            directions[j] = samples;
            for (double[] end : List.of(along(j, -edge(j)), along(j, edge(j)))) {
                for (int i = 0; i < dimension; i++) {
                    double[] squares = end[i] < centre[i] ? below : above;
                    squares[i] += (end[i] - centre[i]) * (end[i] - centre[i]);
                }
            }
        }
        covered = new Interval[dimension];
        Arrays.setAll(
                covered,
                j -> prior.support(j).isBounded()
                        ? Interval.REAL_LINE
                        : new Interval(centre[j] - Math.sqrt(below[j]), centre[j] + Math.sqrt(above[j])));
        findExtremes();
    }

    private void findExtremes() {
        for (int order = 2; order >= 0; order--) {
            for (int sign = -1; sign <= 1; sign += 2) {
                add(extremes, extreme(worstSite(order, sign), order, sign));
            }
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int shape = 0; shape < RANDOM_SHAPES; shape++) {
            // Among many normal variables, two deviations in each take the shape's features about as far as the ball.
            double deviations = Math.max(2, DEVIATIONS / Math.sqrt(normal.length));
            double[] standard = new double[normal.length];
            Arrays.setAll(standard, j -> (random.nextBoolean() ? 1 : -1) * (normal[j] ? deviations : 1));
            add(extremes, point(standard));
        }
        add(extremes, centre);
        extremes.forEach(this::measure);
    }

    private void measure(double[] point) {
        double[] samples = radius.samples(point);
        double least = radius.of(Arrays.stream(samples).min().orElseThrow());
        double most = radius.of(Arrays.stream(samples).max().orElseThrow());
        if (!(least > LEAST_SHARE * most)) {
            throw radius.expansion
                    .origin()
                    .error(
                            "can fall to " + Numbers.brief(least) + " and rise to " + Numbers.brief(most)
                                    + " in one shape, and it must stay clear of zero; shrink its modes or the parameters' range");
        }
        largestRadius = Math.max(largestRadius, most);
    }

    double typicalRadius() {
        return radius.of(Arrays.stream(centreSamples).average().orElseThrow());
    }

    double largestRadius() {
        return largestRadius;
    }

    /** Whether the point is no further out than the extreme shapes. */
    boolean covers(double[] point) {
        double square = 0;
        int unbounded = 0;
        for (int j = 0; j < point.length; j++) {
            if (!covered[j].contains(point[j])) {
                return false;
            }
            if (covered[j].isBounded() && point[j] != centre[j]) {
                double edge = point[j] < centre[j] ? covered[j].lower() : covered[j].upper();
                double deviations = DEVIATIONS * (point[j] - centre[j]) / (edge - centre[j]);
                square += deviations * deviations;
                unbounded++;
            }
        }
        // A typical point in n dimensions is sqrt(n) from the centre, yet no feature of its shape is far out.
        return Math.sqrt(square) <= DEVIATIONS + Math.sqrt(Math.max(0, unbounded - 2));
    }

    /**
     * The points of the most curved, steepest, smallest and largest shapes, of some random corners and of the centre;
     * and of the shapes that are worst beside the near-field probes closest to the boundary.
     */
    List<double[]> extremes(List<Illumination.Point> probes) {
        List<double[]> points = new ArrayList<>(extremes);
        probes.stream()
                .sorted(Comparator.comparingDouble(
                        probe -> Math.abs(Math.hypot(probe.x(), probe.y()) - radius.of(centreSamples[site(probe)]))))
                .map(Reach::site)
                .distinct()
                .limit(WATCHED_POINTS)
                .forEach(site -> {
                    for (int sign = -1; sign <= 1; sign += 2) {
                        add(points, extreme(site, 0, sign));
                        add(points, extreme(site, 2, sign));
                    }
                });
        return points;
    }

    private static int site(Illumination.Point probe) {
        return Math.floorMod(Math.round(StrictMath.atan2(probe.y(), probe.x()) / Radius.angle(1)), Radius.SAMPLES);
    }

    private static void add(List<double[]> points, double[] point) {
        if (points.stream().noneMatch(known -> Arrays.equals(known, point))) {
            points.add(point);
        }
    }

    /** Where a derivative of the given order can go furthest in the direction of the sign. */
    private int worstSite(int order, int sign) {
        double[] sums = new double[Radius.SAMPLES];
        double[] squares = new double[Radius.SAMPLES];
        for (int j = 0; j < directions.length; j++) {
            for (int site = 0; site < sums.length; site += 2) {
                double change = difference(directions[j], site, order);
                sums[site] += normal[j] ? 0 : Math.abs(change);
                squares[site] += normal[j] ? change * change : 0;
            }
        }
        int worst = 0;
        for (int site = 0; site < sums.length; site += 2) {
            sums[site] += DEVIATIONS * Math.sqrt(squares[site]) + sign * difference(centreSamples, site, order);
            worst = sums[site] > sums[worst] ? site : worst;
        }
        return worst;
    }

    private double[] extreme(int site, int order, int sign) {
        double[] changes = new double[normal.length];
        double square = 0;
        for (int j = 0; j < changes.length; j++) {
            changes[j] = sign * difference(directions[j], site, order);
            square += normal[j] ? changes[j] * changes[j] : 0;
        }
        double scale = square == 0 ? 0 : DEVIATIONS / Math.sqrt(square);
        Arrays.setAll(changes, j -> normal[j] ? scale * changes[j] : Math.copySign(1, changes[j]));
        return point(changes);
    }

    private static double difference(double[] samples, int site, int order) {
        double before = samples[(site - 1) & (Radius.SAMPLES - 1)];
        double after = samples[(site + 1) & (Radius.SAMPLES - 1)];
        return order == 0 ? samples[site] : order == 1 ? after - before : after - 2 * samples[site] + before;
    }

    private double edge(int variable) {
        return normal[variable] ? DEVIATIONS : 1;
    }

    private double[] along(int variable, double value) {
        double[] standard = new double[normal.length];
        standard[variable] = value;
        return point(standard);
    }

    private double[] point(double[] standard) {
        double[] point = new double[standard.length];
        prior.fromStandard(standard, point);
        return point;
    }
}
