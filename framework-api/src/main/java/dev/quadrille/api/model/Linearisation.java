package dev.quadrille.api.model;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The map G and its Jacobian J at one point. One thread uses it at a time. It may hold as much memory as a solve, so
 * let go of it soon.
 */
@ConsumerType
public interface Linearisation {
    /** G at the point, with the same bits as {@link Simulator#solve} gives. */
    double[] outputs();

    /**
     * The product J' w: the gradient of the weighted sum of the outputs, exact for the discrete model. It may be called
     * any number of times. The weights Gamma^-1 (G - d) give the misfit's gradient, and a unit vector a row of J.
     *
     * @param weights a value for each probe; neither change it nor keep it
     * @return a new array with a value for each parameter
     */
    double[] adjoint(double[] weights);
}
