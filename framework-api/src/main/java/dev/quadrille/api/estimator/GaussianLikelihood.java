package dev.quadrille.api.estimator;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Fixed Gaussian noise with covariance Gamma. Phi is half the sum of the squared {@link #residuals}, and its gradient
 * by the outputs is {@code whitenTransposed(residuals(outputs))}.
 *
 * <p>W is a fixed matrix with W' W = Gamma^-1; it need not be symmetric. Each method reads one value for each
 * observation, ignores any further ones, and returns a new array with one value for each observation.
 */
@ProviderType
public interface GaussianLikelihood extends Likelihood {
    /** W (G - d), where d is the data less the noise's mean. */
    double[] residuals(double[] outputs);

    /** W v. */
    double[] whiten(double[] vector);

    /** W' v. */
    double[] whitenTransposed(double[] vector);
}
