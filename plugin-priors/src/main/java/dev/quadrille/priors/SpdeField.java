package dev.quadrille.priors;

import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Normal;
import dev.quadrille.numerics.sparse.SelectedInverse;
import dev.quadrille.numerics.sparse.SparseCholesky;
import dev.quadrille.numerics.sparse.SparseMatrix;

/** mean + A^-1 R z, where R R' is the mass matrix M. */
record SpdeField(
        double[] centre,
        SparseMatrix operator,
        SparseCholesky operatorFactor,
        SparseMatrix mass,
        SparseCholesky massFactor)
        implements GaussianLaw {
    @Override
    public int dimension() {
        return centre.length;
    }

    @Override
    public double[] mean() {
        return centre.clone();
    }

    @Override
    public double[] root(double[] x, boolean transposed) {
        double[] y = transposed ? x.clone() : massFactor.root(x, false);
        operatorFactor.solve(y);
        return transposed ? massFactor.root(y, true) : y;
    }

    @Override
    public double[] variances() {
        return SelectedInverse.sandwichDiagonal(operator, mass);
    }

    @Override
    public double logDensity(double[] point) {
        double[] load = operator.times(Vectors.add(point.clone(), -1, centre), false);
        double[] noise = load.clone();
        massFactor.solve(noise);
        return dimension() * Normal.logDensity(0)
                + operatorFactor.logDeterminant()
                - (massFactor.logDeterminant() + Vectors.dot(load, noise)) / 2;
    }
}
