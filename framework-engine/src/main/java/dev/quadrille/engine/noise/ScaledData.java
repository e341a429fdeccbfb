package dev.quadrille.engine.noise;

import dev.quadrille.api.estimator.LeastSquares;
import dev.quadrille.numerics.dense.Vectors;
import java.util.random.RandomGenerator;

/** Noise with the covariance s^2 Gamma, where s is the last parameter. For n data, Phi gains n log s. */
record ScaledData(GaussianData unscaled, int count) implements LeastSquares, NoisyData {
    @Override
    public double noiseScale(double[] point) {
        return point[point.length - 1];
    }

    @Override
    public double remainder(double[] point) {
        return count * StrictMath.log(noiseScale(point));
    }

    @Override
    public double[] residuals(double[] outputs) {
        return unscaled.residuals(outputs);
    }

    @Override
    public double[] values() {
        return unscaled.values();
    }

    @Override
    public double logNormaliser() {
        return unscaled.logNormaliser();
    }

    @Override
    public double[] moved(double[] point, double[] outputs, double sigmas) {
        return unscaled.moved(point, outputs, sigmas * noiseScale(point));
    }

    @Override
    public double[] standardised(double[] point, double[] outputs) {
        return Vectors.scale(unscaled.standardised(point, outputs), 1 / noiseScale(point));
    }

    @Override
    public double chi2(double[] point, double[] outputs) {
        // Dividing twice, since the square of a scale far out in its prior's tail overflows or vanishes.
        return unscaled.chi2(point, outputs) / noiseScale(point) / noiseScale(point);
    }

    @Override
    public int fittedLevels() {
        return 1;
    }

    @Override
    public double[] perturbed(double[] point, RandomGenerator random) {
        return unscaled.perturbed(random, noiseScale(point));
    }
}
