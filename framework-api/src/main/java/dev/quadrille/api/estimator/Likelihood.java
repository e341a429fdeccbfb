package dev.quadrille.api.estimator;

import org.osgi.annotation.versioning.ProviderType;

/**
 * How well a solve fits the data: their density is a constant times exp(-Phi). Immutable. It costs no solve, so it
 * serves for a surrogate's outputs as well.
 */
@ProviderType
public interface Likelihood {
    /**
     * Phi. Positive infinity means zero likelihood.
     *
     * @param point the parameters, on which the noise may depend
     * @param outputs the model's values for the observations; any further ones are ignored
     */
    double misfit(double[] point, double[] outputs);
}
