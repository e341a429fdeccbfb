package dev.quadrille.api.model;

import org.osgi.annotation.versioning.ConsumerType;

/** A simulator that gains from solving several points at once, as in vector lanes. */
@ConsumerType
public interface BatchSimulator extends Simulator {
    /** Batches whose size is a multiple of this waste no work. */
    int lanes();

    /** Solves any number of points, each to the same bits as alone. */
    double[][] solveAll(double[][] points);

    @Override
    default double[] solve(double[] point) {
        return solveAll(new double[][] {point})[0];
    }
}
