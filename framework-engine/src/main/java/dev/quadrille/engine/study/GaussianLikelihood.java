package dev.quadrille.engine.study;

import java.util.Arrays;

/** Data with independent Gaussian noise: their density is exp(logNormaliser - Phi). */
public final class GaussianLikelihood {
    private final double[] data;
    private final double[] sigmas;

    public GaussianLikelihood(double[] data, double[] sigmas) {
        this.data = data;
        this.sigmas = sigmas;
    }

    public int size() {
        return data.length;
    }

    public double datum(int index) {
        return data[index];
    }

    /** Phi, half the sum of the squared standardised residuals. Outputs after the data's are ignored. */
    public double misfit(double[] outputs) {
        double sum = 0;
        for (int i = 0; i < data.length; i++) {
            double residual = (data[i] - outputs[i]) / sigmas[i];
            sum += residual * residual;
        }
        return sum / 2;
    }

    /** -1/2 log det(2 pi Gamma). */
    public double logNormaliser() {
        return Arrays.stream(sigmas)
                .map(sigma -> -StrictMath.log(sigma) - StrictMath.log(2 * Math.PI) / 2)
                .sum();
    }
}
