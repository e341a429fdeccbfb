package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Likelihood;
import java.util.Arrays;

/** A likelihood for a surrogate, whose observations are the residuals already, or for least squares their coordinates. */
class ReducedLikelihood implements Likelihood {
    private final Likelihood original;
    private final int rank;

    private ReducedLikelihood(Likelihood original, int rank) {
        this.original = original;
        this.rank = rank;
    }

    static Likelihood of(Likelihood original, int rank) {
        return original instanceof GaussianLikelihood
                ? new Gaussian(original, rank)
                : new ReducedLikelihood(original, rank);
    }

    @Override
    public double[] residuals(double[] outputs) {
        return Arrays.copyOf(outputs, rank);
    }

    @Override
    public double misfitOfResiduals(double[] point, double[] residuals) {
        return original.misfitOfResiduals(point, residuals);
    }

    @Override
    public double[] noiseScales(double[] point, double[] residuals) {
        return original.noiseScales(point, residuals);
    }

    @Override
    public Squares squares(double[] point, double[] residuals) {
        return original.squares(point, residuals);
    }

    private static final class Gaussian extends ReducedLikelihood implements GaussianLikelihood {
        Gaussian(Likelihood original, int rank) {
            super(original, rank);
        }

        @Override
        public double misfit(double[] point, double[] outputs) {
            return new Squares(residuals(outputs), 0).misfit();
        }

        @Override
        public double[] whiten(double[] vector) {
            return residuals(vector);
        }

        @Override
        public double[] whitenTransposed(double[] vector) {
            return residuals(vector);
        }
    }
}
