package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Program;

/**
 * How to integrate under one condition.
 *
 * @param start from the point, and the state that a pre-equilibration left, to the coefficients and the initial state
 * @param equilibration the index of that pre-equilibration, or -1
 */
record Protocol(Program start, Schedule schedule, int equilibration) {
    static final int COEFFICIENTS = 0;
    static final int INITIAL = 1;
}
