package dev.quadrille.laplace;

import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;

/** Minimises the misfit plus a penalty by Gauss-Newton steps in a trust region. */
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

    private final Landscape landscape;
    private final Penalty penalty;
    private double[] point;
    private Landscape.Height height;
    private double value;

    private Descent(Landscape landscape, Penalty penalty, double[] start) {
        this.landscape = landscape;
        this.penalty = penalty;
        point = start;
        height = landscape.at(start);
        value = height.smooth().misfit() + penalty.value(landscape, start);
    }

    /** The solves without which no search can begin. */
    static long leastSolves(Landscape landscape) {
        return 1 + landscape.solvesPerLinearisation();
    }

    /** @param gain it stops once a step promises or brings less than this */
    static End from(double[] start, Landscape landscape, Penalty penalty, double gain) {
        return new Descent(landscape, penalty, start).run(gain);
    }

    private End run(double gain) {
        LinearModel model = landscape.linearise(point, height);
        double radius = FIRST_RADIUS;
        boolean settled = false;
        for (int steps = 0;
                steps < MOST_STEPS
                        && height.isFinite()
                        && radius > LEAST_RADIUS
                        && landscape.remaining() > MOST_CORRECTIONS + leastSolves(landscape); ) {
            double[] step = Vectors.add(model.minimise(penalty), -1, point);
            double length = Arrays.stream(step).map(Math::abs).max().orElse(0);
            if (!(promise(model, Vectors.add(point.clone(), 1, step)) > gain)) {
                settled = true;
                break;
            }
            double[] trial = Vectors.add(point.clone(), Math.min(1, radius / length), step);
            double before = value;
            if (tryStep(model, trial, promise(model, trial))) {
                radius = Math.max(radius, 2 * Math.min(radius, length));
                model = landscape.linearise(point, height);
                steps++;
                if (before - value < gain / 4) {
                    settled = true;
                    break;
                }
            } else {
                radius = Math.min(radius, length) / 3;
            }
        }
        return new End(model, height.misfit(), settled || radius <= LEAST_RADIUS);
    }

    /** The decrease that the linear model expects. */
    private double promise(LinearModel model, double[] trial) {
        double[] after = model.residualsAt(trial);
        return (Vectors.dot(model.residuals(), model.residuals()) - Vectors.dot(after, after)) / 2
                - Vectors.dot(model.slopes(), Vectors.add(trial.clone(), -1, point))
                + penalty.value(landscape, point)
                - penalty.value(landscape, trial);
    }

    /**
     * A step along a narrow, curved valley climbs its wall. So before a step is refused, it is bent back by the same
     * derivatives to the residuals that were expected: a second-order correction.
     */
    private boolean tryStep(LinearModel model, double[] straight, double promised) {
        double[] expected = model.residualsAt(straight);
        double[] trial = straight;
        double worst = Double.POSITIVE_INFINITY;
        for (int corrections = 0; corrections <= MOST_CORRECTIONS; corrections++) {
            Landscape.Height there = landscape.at(trial);
            double reached = there.smooth().misfit() + penalty.value(landscape, trial);
            if (value - reached > 0.1 * promised && reached < value) {
                point = trial;
                height = there;
                value = reached;
                return true;
            }
            if (!there.isFinite() || !(reached - value < worst / 2)) {
                return false;
            }
            worst = reached - value;
            double[] excess = Vectors.add(model.reduce(there.residuals()), -1, expected);
            trial = model.correction(trial, excess).minimise(new Penalty(trial, Penalty.BULK));
        }
        return false;
    }
}
