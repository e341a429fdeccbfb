package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.Reading;
import java.util.List;
import java.util.function.IntFunction;

/** A way to multiply by G G', where G = A S takes the prior's standard variables z to the outputs. */
public interface Route {
    /**
     * The outcome of z = G' w and then G z.
     *
     * @param outputs G z, as many as there were weights; empty if not asked for
     * @param square z' z
     * @param adjointError bounds the norm of the error in z
     * @param forwardError bounds the error of each output, for the z that was found
     * @param slices each slice of S z, in the coordinates that {@link #expand} takes; only for weights on data alone
     */
    record Response(
            double[] outputs, double square, double adjointError, double forwardError, IntFunction<double[]> slices) {}

    /** The data and some further readings. */
    interface Outputs {
        /** Takes a weight for each datum, or for each datum and each further reading. */
        Response respond(double[] weights, boolean outputsWanted);

        /** The outputs at the prior's mean, with their forward error. */
        Response atPriorMean();
    }

    String name();

    /** Errors below this, relative to a solution's norm, are rounding, and no bound includes them. */
    double rounding();

    /** Whether all products are those of one matrix, even if not quite the right one. */
    boolean consistent();

    /** How many readings from the head of a list {@link #with} should be given at once. */
    default int groupSize(List<Reading> further) {
        return Math.min(further.size(), 1024);
    }

    Outputs with(List<Reading> further);

    /** Fields from combinations of the responses' coordinates. */
    default double[][] expand(double[][] coordinates) {
        return coordinates;
    }

    /** The data's share of G z, for any z, given slice by slice. */
    double[] dataOf(IntFunction<double[]> standard);
}
