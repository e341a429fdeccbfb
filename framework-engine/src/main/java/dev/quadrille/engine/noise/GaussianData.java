package dev.quadrille.engine.noise;

import dev.quadrille.api.estimator.GaussianLikelihood;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * Data = outputs + noise, where the noise is Gaussian with covariance Gamma = D L L' D: D holds the standard deviations,
 * and L L' is the correlation. So W = L^-1 D^-1, and the data's density is exp(logNormaliser - Phi).
 */
final class GaussianData implements GaussianLikelihood, NoisyData {
    private final double[] values;
    private final double[] means;
    private final double[] sigmas;
    private final Correlation correlation;

    GaussianData(double[] values, double[] means, double[] sigmas, Correlation correlation) {
        this.values = values;
        this.means = means;
        this.sigmas = sigmas;
        this.correlation = correlation;
    }

    @Override
    public double misfit(double[] point, double[] outputs) {
        // Independent noise needs no array, which counts where a solve takes a microsecond.
        double[] residuals = correlation.isNone() ? null : residuals(outputs);
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            double residual = residuals == null ? standardised(outputs, i) : residuals[i];
            sum += residual * residual;
        }
        // Finite outputs give NaN only where overflows meet.
        return Double.isNaN(sum) ? Double.POSITIVE_INFINITY : sum / 2;
    }

    private double standardised(double[] outputs, int i) {
        return (outputs[i] - (values[i] - means[i])) / sigmas[i];
    }

    @Override
    public double[] residuals(double[] outputs) {
        return correlation.solve(forEachDatum(i -> standardised(outputs, i)));
    }

    @Override
    public double[] whiten(double[] vector) {
        return correlation.solve(forEachDatum(i -> vector[i] / sigmas[i]));
    }

    @Override
    public double[] whitenTransposed(double[] vector) {
        double[] solved = correlation.solveTransposed(Arrays.copyOf(vector, values.length));
        return forEachDatum(i -> solved[i] / sigmas[i]);
    }

    @Override
    public double[] moved(double[] point, double[] outputs, double multiple) {
        return forEachDatum(i -> values[i] - means[i] + multiple * sigmas[i]);
    }

    @Override
    public double[] standardised(double[] point, double[] outputs) {
        return forEachDatum(i -> standardised(outputs, i));
    }

    @Override
    public double chi2(double[] point, double[] outputs) {
        return 2 * misfit(point, outputs);
    }

    @Override
    public double noiseScale(double[] point) {
        return 1;
    }

    @Override
    public int fittedLevels() {
        return 0;
    }

    @Override
    public double[] values() {
        return values.clone();
    }

    /** -1/2 log det(2 pi Gamma). */
    @Override
    public double logNormaliser() {
        return Arrays.stream(sigmas)
                        .map(sigma -> -StrictMath.log(sigma) - StrictMath.log(2 * Math.PI) / 2)
                        .sum()
                - correlation.logRootDeterminant();
    }

    @Override
    public double[] perturbed(double[] point, RandomGenerator random) {
        return perturbed(random, 1);
    }

    /** The noise's deviations are multiplied by the scale. */
    double[] perturbed(RandomGenerator random, double scale) {
        double[] draw = correlation.multiply(forEachDatum(_ -> random.nextGaussian()));
        return forEachDatum(i -> values[i] + means[i] + scale * sigmas[i] * draw[i]);
    }

    private double[] forEachDatum(IntToDoubleFunction value) {
        double[] vector = new double[values.length];
        Arrays.setAll(vector, value);
        return vector;
    }
}
