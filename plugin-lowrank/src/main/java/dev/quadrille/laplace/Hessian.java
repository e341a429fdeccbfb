package dev.quadrille.laplace;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import org.ojalgo.matrix.decomposition.SingularValue;
import org.ojalgo.matrix.store.RawStore;

/**
 * I + J' J = I + V diag(lambda) V', for the whitened Jacobian J. It takes as many vectors as J has rank.
 *
 * @param directions the orthonormal columns of V
 * @param eigenvalues lambda, largest first
 */
record Hessian(double[][] directions, double[] eigenvalues) {
    /** The singular values of J keep the digits that J' J would lose. The rows are used up. */
    static Hessian of(double[][] rows) {
        Basis basis = new Basis();
        double[][] coordinates = new double[rows.length][];
        Arrays.setAll(coordinates, i -> basis.include(rows[i], 1e-14 * Vectors.norm(rows[i])));
        int rank = basis.size();
        if (rank == 0) {
            return new Hessian(new double[0][], new double[0]);
        }
        Arrays.setAll(coordinates, i -> Arrays.copyOf(coordinates[i], rank));
        RawStore reduced = RawStore.wrap(coordinates);
        // Told the true size, ojAlgo would use threads of its own, which never end.
        SingularValue<Double> svd = SingularValue.R064.make(1, 1);
        svd.decompose(reduced);
        double[] singular = svd.getSingularValues().toRawCopy1D();
        return new Hessian(
                Vectors.combinations(
                        Matrices.transpose(svd.getV().toRawCopy2D(), rank), basis.vectors(), rows[0].length),
                Arrays.stream(singular).map(value -> value * value).toArray());
    }

    /** Multiplies vectors in place by a power of this matrix, and returns them. */
    double[][] raise(double power, double[][] vectors) {
        double[][] along = Vectors.dots(vectors, directions);
        for (double[] weights : along) {
            Arrays.setAll(weights, k -> weights[k] * Math.expm1(power * Math.log1p(eigenvalues[k])));
        }
        return Vectors.addCombinations(vectors, along, directions);
    }

    /** The root of a' H^-1 a. */
    double deviationAlong(double[] gradient) {
        return Vectors.norm(raise(-0.5, new double[][] {gradient.clone()})[0]);
    }

    double logDeterminant() {
        return Arrays.stream(eigenvalues).map(Math::log1p).sum();
    }
}
