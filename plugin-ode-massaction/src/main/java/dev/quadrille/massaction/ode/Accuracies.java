package dev.quadrille.massaction.ode;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.SolveException;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * How far to trust each output, as measured at the nominal point. The states' errors are found by halving the steps.
 * An output inherits them, and more where it is a small difference of large states.
 */
final class Accuracies {
    // How many tolerances the steps' errors add up to: few where the system forgets them, more in an oscillator.
    private static final double LEAST_ACCUMULATION = 2;
    private static final double MOST_ACCUMULATION = 200;

    private static final double SAFETY = 2;
    private static final int TRIALS = 4;

    private final double tolerance;
    private final double[] absolute;
    private double accumulation = LEAST_ACCUMULATION;

    Accuracies(Plan plan, double[] nominal) {
        tolerance = plan.integrator().tolerances.relative();
        absolute = new double[plan.outputs()];
        try {
            Solve solve = plan.trace(nominal, Trace.free(plan.protocols().size()));
            Solve finer = plan.trace(nominal, solve.guides(4));
            for (int k = plan.equilibrations(); k < plan.protocols().size(); k++) {
                compare(solve.courses.get(k), finer.courses.get(k).readings);
            }
            propagate(solve);
        } catch (SolveException _) {
            // The least allowance is the safe side, and the run may never come near this point.
        }
    }

    Accuracy of(int output) {
        return new Accuracy(accumulation * tolerance, absolute[output]);
    }

    private void compare(Course course, double[] finer) {
        double[] tolerances = tolerancesOf(course);
        for (int k = 0; k < finer.length; k++) {
            double multiple = SAFETY * Math.abs(course.readings[k] - finer[k]) / tolerances[k];
            accumulation = Math.min(MOST_ACCUMULATION, Math.max(accumulation, multiple));
        }
    }

    private void propagate(Solve solve) {
        double[] outputs = solve.outputs();
        for (int trial = 0; trial < TRIALS; trial++) {
            long seed = trial;
            double[] up = solve.outputs(course -> disturbed(course, seed, accumulation));
            double[] down = solve.outputs(course -> disturbed(course, seed, -accumulation));
            for (int k = 0; k < outputs.length; k++) {
                // The lesser side, since an output may sit on a jump.
                double change = Math.min(Math.abs(up[k] - outputs[k]), Math.abs(down[k] - outputs[k]));
                double excess = change - accumulation * tolerance * Math.abs(outputs[k]);
                absolute[k] = Double.isFinite(excess) ? Math.max(absolute[k], excess) : absolute[k];
            }
        }
    }

    private double[] disturbed(Course course, long seed, double multiple) {
        SplittableRandom signs = new SplittableRandom(seed);
        double[] readings = tolerancesOf(course);
        Arrays.setAll(readings, k -> course.readings[k] + (signs.nextBoolean() ? multiple : -multiple) * readings[k]);
        return readings;
    }

    private double[] tolerancesOf(Course course) {
        double[] tolerances = new double[course.readings.length];
        int at = 0;
        for (int[] states : course.schedule.states()) {
            for (int i : states) {
                tolerances[at] = tolerance * Math.abs(course.readings[at]) + course.floors().values[i];
                at++;
            }
        }
        return tolerances;
    }
}
