package dev.quadrille.api.estimator;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Fixed Gaussian noise with covariance Gamma. Phi is half the sum of the squared {@link #residuals}, and its gradient
 * by the outputs is {@code whitenTransposed(residuals(outputs))}. W need not be symmetric.
 */
@ProviderType
public interface GaussianLikelihood extends LeastSquares {
    /** W v, in a new array; entries of v beyond the observations are ignored. */
    double[] whiten(double[] vector);

    /** W' v, likewise. */
    double[] whitenTransposed(double[] vector);

    @Override
    default double noiseScale(double[] point) {
        return 1;
    }

    @Override
    default double remainder(double[] point) {
        return 0;
    }
}
