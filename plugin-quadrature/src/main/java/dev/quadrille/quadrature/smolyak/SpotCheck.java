package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.numerics.probability.Scatter;
import dev.quadrille.quadrature.grid.Scout;
import dev.quadrille.quadrature.grid.Solver;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Bounds an estimate's error by solves at random points that are not in the grid.
 *
 * <p>The error is the prior mean of integrand minus polynomial, and each {@link Orbit} is an unbiased sample of it.
 * Orbits are few, so many single {@link Scout}s look for rare features, and those that stand out get orbits as well:
 * sampling in two phases. Scouts are kept for the whole run, so what one has found must be resolved.
 */
final class SpotCheck {
    /** The bound is the mean plus this many standard errors: 98% under Student's law for 8 orbits. */
    private static final double STANDARD_ERRORS = 2.5;
    /** A scout stands out if it is this much worse than all seeds of the random orbits. */
    private static final double OUTLIER = 3;

    private static final int FOLLOWED_OUTLIERS = 2;

    private final JointLaw prior;
    private final Solver solver;
    private final RandomGenerator random;
    private final int leastScouts;
    private final List<Scout> scouts = new ArrayList<>();
    private final Map<Integer, Orbit> outlierOrbits = new HashMap<>();
    private List<Orbit> orbits = List.of();
    private @Nullable CheckPlan drawn;
    private double[] scores = {};

    SpotCheck(JointLaw prior, Solver solver, RandomGenerator random, int leastScouts) {
        this.prior = prior;
        this.solver = solver;
        this.random = random;
        this.leastScouts = leastScouts;
    }

    /** Draws new orbits if there are none or the run has outgrown them; false if that leaves none. */
    boolean prepare(double[] importance) {
        CheckPlan plan = CheckPlan.of(leastScouts, scouts.size(), prior.dimension(), solver);
        if (plan != null && (drawn == null || plan.isMuchSharperThan(drawn))) {
            scouts.addAll(Scout.draw(plan.scouts(), prior, solver, random));
            List<Scout> seeds = Scout.draw(plan.orbits(), prior, solver, random);
            scouts.addAll(seeds);
            orbits = Orbit.solve(seeds, SignArray.of(plan.rows(), importance), prior, solver);
            outlierOrbits.clear();
            drawn = plan;
        }
        return drawn != null;
    }

    /** A bound on the largest error in a controlled result. It may leave out more error once it exceeds the tolerance. */
    double bound(Residuals residuals, double tolerance) {
        scores = new double[0];
        double[] bounds = fromRandomOrbits(residuals);
        if (Scatter.largest(bounds) <= tolerance) {
            addOutliers(residuals, tolerance, bounds);
        }
        return Scatter.largest(bounds);
    }

    /** Gives up the scout that adds most to the last bound, for steering. The next bound then rests on new orbits. */
    Scout surrenderWorst(Residuals residuals) {
        drawn = null;
        return scouts.get(Tensors.descending(scores(residuals))[0]);
    }

    private double[] fromRandomOrbits(Residuals residuals) {
        Scatter errors = new Scatter(residuals.count());
        // A few weights can all be small by chance; they must not shrink the bound.
        double total = Math.min(
                orbits.stream().mapToDouble(orbit -> orbit.seed().weight()).sum(), orbits.size());
        orbits.forEach(orbit -> errors.add(orbit.seed().weight() / total, residuals.over(orbit)));
        return errors.bounds(STANDARD_ERRORS);
    }

    private void addOutliers(Residuals residuals, double tolerance, double[] bounds) {
        double[] weighted = scores(residuals);
        // The seeds are the latest scouts.
        double usual = OUTLIER
                * Scatter.largest(Arrays.copyOfRange(weighted, weighted.length - orbits.size(), weighted.length));
        int[] outliers = Arrays.stream(Tensors.descending(weighted))
                .filter(i -> weighted[i] > usual)
                .toArray();
        double mass = Arrays.stream(outliers).mapToDouble(i -> weighted[i]).sum() / weighted.length;
        int[] followed = Arrays.copyOf(outliers, Math.min(FOLLOWED_OUTLIERS, outliers.length));
        int[] unsolved = Arrays.stream(followed)
                .filter(i -> !outlierOrbits.containsKey(i))
                .toArray();
        SignArray signs = orbits.getFirst().signs();
        // Their own residuals bound their share, with no cancellation. Orbits are solved only where that is too coarse.
        if (Scatter.largest(bounds) + mass <= tolerance || (long) unsolved.length * signs.rows() > solver.remaining()) {
            Arrays.setAll(bounds, i -> bounds[i] + mass);
            return;
        }
        List<Orbit> solved =
                Orbit.solve(Arrays.stream(unsolved).mapToObj(scouts::get).toList(), signs, prior, solver);
        for (int i = 0; i < unsolved.length; i++) {
            outlierOrbits.put(unsolved[i], solved.get(i));
        }
        double share =
                mass / Arrays.stream(followed).mapToDouble(i -> weighted[i]).sum();
        for (int scout : followed) {
            double[] errors = residuals.over(Objects.requireNonNull(outlierOrbits.get(scout)));
            for (int i = 0; i < bounds.length; i++) {
                bounds[i] += share * scouts.get(scout).weight() * Math.abs(errors[i]);
            }
        }
    }

    private double[] scores(Residuals residuals) {
        if (scores.length == 0) {
            scores = scouts.stream()
                    .mapToDouble(scout ->
                            scout.weight() * residuals.score(scout.standard(), scout.point(), scout.solution()))
                    .toArray();
        }
        return scores;
    }
}
