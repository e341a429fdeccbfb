package dev.quadrille.massaction.ode;

import dev.quadrille.numerics.formula.Expression;

/**
 * A number to be read from an experiment.
 *
 * @param experiment an index into the experiments; one without outputs is not run
 * @param time at least 0, or {@link #STEADY_STATE}
 * @param expression in any of the system's names
 */
public record Output(int experiment, double time, Expression expression) {
    public static final double STEADY_STATE = Double.POSITIVE_INFINITY;
}
