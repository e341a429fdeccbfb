package dev.quadrille.api.study;

import java.util.List;

/**
 * The posterior's highest point, and whether the model fits the data there.
 *
 * @param parameters a value for each of the result's
 * @param chi2 the sum of the squared residuals, in units of the noise
 * @param degreesOfFreedom the number of data, less the number of parameters that they inform
 * @param pValue the chance of a larger chi2 if model and noise are right; NaN where chi2 is no test
 */
public record BestFit(
        List<Double> parameters,
        List<SolveResult.Fit> data,
        double chi2,
        double degreesOfFreedom,
        double pValue,
        Verdict verdict) {

    public enum Verdict {
        CONSISTENT,
        /** The residuals are too large for the noise. */
        POOR_FIT,
        /** The residuals are too small for the noise. */
        NOISE_TOO_LARGE,
        /** The parameters can match nearly any data. */
        TOO_FEW_DATA,
        /** The noise level is a parameter, and has grown or shrunk to suit the residuals. */
        NOISE_FITTED
    }
}
