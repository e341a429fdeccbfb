package dev.quadrille.api.estimator;

import java.util.Arrays;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Gaussian noise with the covariance s^2 Gamma, where the scale s may be a parameter. The residuals are W (G - d), with
 * W' W = Gamma^-1, and only their length counts. So they may be given in any orthonormal basis.
 */
@ProviderType
public interface LeastSquares extends Likelihood {
    /** The scale s. */
    double noiseScale(double[] point);

    /** The part of Phi that depends on s alone. */
    double remainder(double[] point);

    @Override
    default double misfitOfResiduals(double[] point, double[] residuals) {
        return squares(point, residuals).misfit();
    }

    @Override
    default double[] noiseScales(double[] point, double[] residuals) {
        double[] scales = new double[residuals.length];
        Arrays.fill(scales, noiseScale(point));
        return scales;
    }

    @Override
    default Squares squares(double[] point, double[] residuals) {
        double scale = noiseScale(point);
        double[] scaled = new double[residuals.length];
        Arrays.setAll(scaled, i -> residuals[i] / scale);
        return new Squares(scaled, remainder(point));
    }
}
