package dev.quadrille.api.estimator;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Fixed Gaussian noise with covariance Gamma. Phi is half the sum of the squared {@link #residuals}, and its gradient
 * by the outputs is {@code whitenTransposed(residuals(outputs))}.
 */
@ProviderType
public interface GaussianLikelihood extends Likelihood {
    @Override
    default double misfitOfSquares(double[] point, double sumOfSquares) {
        return sumOfSquares / 2;
    }

    @Override
    default double noiseScale(double[] point) {
        return 1;
    }
}
