package dev.quadrille.testkit;

import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.Simulator;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** What an {@link AdjointSimulator} promises. A broken promise is an {@link AssertionError}. */
public final class AdjointContract {
    private AdjointContract() {}

    /**
     * Compares each entry of the Jacobian with central differences of fourth order, and checks that adjoint products
     * are linear and do not disturb each other.
     *
     * @param step of the differences; the model must be solvable within two steps of the point
     * @param tolerance relative to the largest derivative of the same output; the differences' own rounding, known
     *     from {@link Simulator#accuracy}, is allowed on top
     */
    public static void check(AdjointSimulator simulator, double[] point, double step, double tolerance) {
        double[] steps = new double[point.length];
        Arrays.fill(steps, step);
        check(simulator, point, steps, tolerance);
    }

    /** With a step for each parameter. Derivatives are compared as changes over a step, so units do not matter. */
    static void check(AdjointSimulator simulator, double[] point, double[] steps, double tolerance) {
        Linearisation linearisation = simulator.linearise(point.clone());
        double[] outputs = linearisation.outputs().clone();
        require(Arrays.equals(outputs, simulator.solve(point)), "linearise and solve give different outputs");
        double[][] columns = new double[point.length][];
        Arrays.setAll(columns, j -> differences(simulator, point, j, steps[j]));

        double[] weights =
                new SplittableRandom(1).doubles(outputs.length, -1, 1).toArray();
        double[] product = linearisation.adjoint(weights.clone());
        require(product.length == point.length, "an adjoint product must have a value for each parameter");
        double[] remainder = product.clone();
        double allowedRemainder = 0;
        for (int output = 0; output < outputs.length; output++) {
            double[] unit = new double[outputs.length];
            unit[output] = 1;
            double[] row = linearisation.adjoint(unit);
            double allowed = tolerance * largestChange(row, steps)
                    + 2 * simulator.accuracy(output).at(outputs[output]);
            allowedRemainder += allowed;
            for (int j = 0; j < point.length; j++) {
                require(
                        Math.abs(row[j] - columns[j][output]) * steps[j] <= allowed,
                        "the derivative of output " + output + " by "
                                + simulator.parameters().get(j).name() + " is " + row[j] + ", but differences give "
                                + columns[j][output]);
                remainder[j] -= weights[output] * row[j];
            }
        }
        require(
                largestChange(remainder, steps) <= allowedRemainder,
                "the adjoint product is not linear in its weights");
        require(Arrays.equals(product, linearisation.adjoint(weights)), "a repeated adjoint product differs");
        require(Arrays.equals(outputs, linearisation.outputs()), "adjoint products change the outputs");
    }

    private static double largestChange(double[] slopes, double[] steps) {
        return IntStream.range(0, steps.length)
                .mapToDouble(j -> Math.abs(slopes[j]) * steps[j])
                .max()
                .orElse(0);
    }

    private static double[] differences(Simulator simulator, double[] point, int parameter, double step) {
        double[][] at = new double[4][];
        int[] multiples = {-2, -1, 1, 2};
        for (int k = 0; k < at.length; k++) {
            double[] moved = point.clone();
            moved[parameter] += multiples[k] * step;
            at[k] = simulator.solve(moved);
        }
        double[] slopes = new double[at[0].length];
        Arrays.setAll(slopes, i -> (8 * (at[2][i] - at[1][i]) - (at[3][i] - at[0][i])) / (12 * step));
        return slopes;
    }

    static void require(boolean promise, String complaint) {
        if (!promise) {
            throw new AssertionError(complaint);
        }
    }
}
