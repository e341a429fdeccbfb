package dev.quadrille.api.estimator;

import org.osgi.annotation.versioning.ConsumerType;

/** A batch of parameter points, written out only as they are solved, so that a sparse batch stays small. */
@ConsumerType
public interface Points {
    int size();

    /** Writes every coordinate of a point. Many threads call this at once. */
    void write(int index, double[] point);
}
