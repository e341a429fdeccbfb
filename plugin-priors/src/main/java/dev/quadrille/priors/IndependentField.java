package dev.quadrille.priors;

import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;

/** Nodal values that are independent, with one Gaussian law. */
record IndependentField(GaussianPrior.Gaussian law, int dimension) implements GaussianLaw {
    @Override
    public double[] mean() {
        return constant(law.mean());
    }

    @Override
    public double[] root(double[] x, boolean transposed) {
        return Vectors.scale(x.clone(), law.std());
    }

    @Override
    public double[] variances() {
        return constant(law.std() * law.std());
    }

    @Override
    public double logDensity(double[] point) {
        return Arrays.stream(point).map(law::logDensity).sum();
    }

    private double[] constant(double value) {
        double[] values = new double[dimension];
        Arrays.fill(values, value);
        return values;
    }
}
