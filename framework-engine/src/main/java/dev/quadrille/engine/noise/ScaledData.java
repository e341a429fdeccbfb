package dev.quadrille.engine.noise;

import dev.quadrille.api.estimator.Likelihood;

/** Noise with the covariance s^2 Gamma, where s is the last parameter. For n data, Phi gains n log s. */
record ScaledData(GaussianData unscaled, int count) implements Likelihood {
    @Override
    public double misfit(double[] point, double[] outputs) {
        return misfitOfSquares(point, 2 * unscaled.misfit(point, outputs));
    }

    @Override
    public double misfitOfSquares(double[] point, double sumOfSquares) {
        double scale = noiseScale(point);
        // Dividing twice, since the square of a scale far out in its prior's tail overflows or vanishes.
        return sumOfSquares / scale / scale / 2 + count * StrictMath.log(scale);
    }

    @Override
    public double noiseScale(double[] point) {
        return point[point.length - 1];
    }

    @Override
    public double[] residuals(double[] outputs) {
        return unscaled.residuals(outputs);
    }

    @Override
    public double[] whiten(double[] vector) {
        return unscaled.whiten(vector);
    }

    @Override
    public double[] whitenTransposed(double[] vector) {
        return unscaled.whitenTransposed(vector);
    }
}
