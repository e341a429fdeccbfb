package dev.quadrille.api.model;

import org.osgi.annotation.versioning.ConsumerType;

/** A simulator that can differentiate its outputs, at the cost of about one more solve for each gradient. */
@ConsumerType
public interface AdjointSimulator extends Simulator {
    /**
     * Solves at one point, and keeps what the derivatives there share, such as a factorisation.
     *
     * @param point a value for each parameter; neither change it nor keep it
     * @throws SolveException as {@link #solve} does
     */
    Linearisation linearise(double[] point);
}
