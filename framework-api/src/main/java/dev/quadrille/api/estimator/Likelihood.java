package dev.quadrille.api.estimator;

import org.osgi.annotation.versioning.ProviderType;

/**
 * How well a solve fits the data: their density is a constant times exp(-Phi). Immutable. It costs no solve, so it
 * serves for a surrogate's outputs as well. A point is the parameters, on which the noise may depend.
 */
@ProviderType
public interface Likelihood {
    /**
     * A smooth form of Phi for Gauss-Newton methods. It is Phi itself unless the noise's density has a kink.
     *
     * @param residuals one for each observation, in units of its noise
     * @param remainder what Phi has besides half their squares, such as the logarithm of an unknown noise level
     */
    record Squares(double[] residuals, double remainder) {
        public double misfit() {
            double sum = 0;
            for (double residual : residuals) {
                sum += residual * residual;
            }
            return Double.isNaN(sum + remainder) ? Double.POSITIVE_INFINITY : sum / 2 + remainder;
        }
    }

    /**
     * The outputs' distances from the data, in fixed units that no parameter changes. They are as smooth as the outputs,
     * and tell all that Phi needs of them, so a surrogate interpolates these. One that is not finite means zero
     * likelihood.
     *
     * @param outputs the model's values for the observations; any further ones are ignored, here and below
     * @return a new array with a value for each observation
     */
    double[] residuals(double[] outputs);

    /** Phi. Positive infinity means zero likelihood. */
    default double misfit(double[] point, double[] outputs) {
        return misfitOfResiduals(point, residuals(outputs));
    }

    /** Phi from the {@link #residuals}. */
    double misfitOfResiduals(double[] point, double[] residuals);

    /** The size of the noise in each of the {@link #residuals}, in their units. */
    double[] noiseScales(double[] point, double[] residuals);

    /** Phi as a sum of squares, from the {@link #residuals}, which are left as they are. */
    Squares squares(double[] point, double[] residuals);
}
