package dev.quadrille.massaction.ode;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.SolveException;
import java.util.List;
import java.util.SplittableRandom;

/**
 * How far to trust each output. Beyond the relative tolerance, an output inherits the states' absolute tolerances, and
 * more where it is a small difference of large states. That part is measured at the nominal point.
 */
final class Accuracies {
    /** The errors of the steps add up to about this many tolerances. */
    private static final double ACCUMULATION = 5;

    private static final int TRIALS = 4;

    private final double relative;
    private final double[] absolute;

    Accuracies(Plan plan, double[] nominal) {
        relative = ACCUMULATION * plan.integrator().tolerances.relative();
        absolute = new double[plan.outputs()];
        Solve solve = new Solve(plan, nominal, List.of());
        try {
            plan.integrate(List.of(solve));
        } catch (SolveException e) {
            // No allowance is the safe side, and the run may never come near this point.
            return;
        }
        double[] outputs = solve.outputs();
        for (int trial = 0; trial < TRIALS; trial++) {
            long seed = trial;
            double[] up = solve.outputs(course -> disturbed(course, seed, 1));
            double[] down = solve.outputs(course -> disturbed(course, seed, -1));
            for (int k = 0; k < outputs.length; k++) {
                // The lesser side, since an output may sit on a jump.
                double change = Math.min(Math.abs(up[k] - outputs[k]), Math.abs(down[k] - outputs[k]));
                double excess = change - relative * Math.abs(outputs[k]);
                absolute[k] = Double.isFinite(excess) ? Math.max(absolute[k], excess) : absolute[k];
            }
        }
    }

    Accuracy of(int output) {
        return new Accuracy(relative, absolute[output]);
    }

    private double[] disturbed(Course course, long seed, double direction) {
        SplittableRandom signs = new SplittableRandom(seed);
        double[] readings = course.readings.clone();
        int at = 0;
        for (int[] states : course.schedule.states()) {
            for (int i : states) {
                double error = relative * Math.abs(readings[at]) + ACCUMULATION * course.floors().values[i];
                readings[at++] += signs.nextBoolean() ? direction * error : -direction * error;
            }
        }
        return readings;
    }
}
