package dev.quadrille.api.estimator;

import org.osgi.annotation.versioning.ProviderType;

/**
 * How well a solve fits the data: their density is a constant times exp(-Phi). Immutable. It costs no solve, so it
 * serves for a surrogate's outputs as well.
 *
 * <p>The noise has the covariance s^2 Gamma, where the scale s may be a parameter. W is a fixed matrix with W' W =
 * Gamma^-1; it need not be symmetric. Methods that take outputs or a vector read one value for each observation, ignore
 * any further ones, and return a new array with one value for each observation.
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

    /** Phi from the sum of the squared {@link #residuals}: that sum over 2 s^2, plus a term in s alone. */
    double misfitOfSquares(double[] point, double sumOfSquares);

    /** The scale s. */
    double noiseScale(double[] point);

    /** W (G - d), where d is the data less the noise's mean. */
    double[] residuals(double[] outputs);

    /** W v. */
    double[] whiten(double[] vector);

    /** W' v. */
    double[] whitenTransposed(double[] vector);
}
