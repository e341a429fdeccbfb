package dev.quadrille.engine.noise;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.Likelihood;
import java.util.random.RandomGenerator;

/** A study's data with their noise. Their density is exp(logNormaliser - Phi). */
public interface NoisyData extends Likelihood {
    /** As measured; NaN for a row that is not compared. */
    double[] values();

    double logNormaliser();

    /** The values less the noise's mean, and moved by so many times each one's sigma. */
    double[] moved(double[] point, double[] outputs, double sigmas);

    /** Each output's excess over its datum, in units of its own sigma, whatever the correlations. */
    double[] standardised(double[] point, double[] outputs);

    /** The sum of the squared residuals, in units of the noise. */
    double chi2(double[] point, double[] outputs);

    /** A sum of squares that follows the chi-squared law if the outputs are the truth, whatever the noise's law. */
    default double normalScore(double[] point, double[] outputs) {
        return chi2(point, outputs);
    }

    /** The unknown level that multiplies all noise; 1 if there is none. */
    double noiseScale(double[] point);

    /** How many parameters the noise depends on. */
    int fittedLevels();

    /** The values plus one draw of the noise. */
    double[] perturbed(double[] point, RandomGenerator random);

    /**
     * Explains why one solve has no likelihood, if it has none.
     *
     * @throws InputException naming the first row whose output or sigma is out of range
     */
    default void requireDefined(double[] point, double[] outputs) {}
}
