package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.Fact;
import java.util.List;

/** The coefficient in each cell, as a function of the first parameters. Threads may share it. */
interface CellCoefficient {
    /** The number of its parameters. */
    int terms();

    int cells();

    default Accuracy accuracy() {
        return Accuracy.ROUNDING;
    }

    default List<Fact> facts() {
        return List.of();
    }

    /** Refuses a coefficient that can be zero or negative, given the supports of all parameters. */
    default void requirePositive(List<Interval> supports) {}

    /** Writes each point's coefficient into the array of the same index. */
    void evaluateAll(double[][] points, double[][] fields);

    /** Turns a number's derivatives by the coefficient in each cell into its parameters' part of the gradient. */
    void fillGradient(double[] field, double[] sensitivity, double[] gradient);
}
