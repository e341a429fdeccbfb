package dev.quadrille.engine.noise;

import dev.quadrille.api.Origin;
import dev.quadrille.numerics.kernel.Loops;
import dev.quadrille.numerics.table.WrittenMatrix;
import java.util.Arrays;
import org.ojalgo.matrix.decomposition.Cholesky;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.RawStore;

/** A correlation matrix L L', held as its Cholesky factor. Products and solves overwrite their vector. */
final class Correlation {
    /** The identity, of any size. */
    static final Correlation NONE = new Correlation(new double[0][]);

    /** Row i of L, up to its diagonal. */
    private final double[][] rows;

    private Correlation(double[][] rows) {
        this.rows = rows;
    }

    /** The correlations of a covariance matrix, which is overwritten. Refuses a matrix that is none, at its origin. */
    static Correlation of(double[][] matrix, Origin origin) {
        double[] roots = WrittenMatrix.deviations(matrix, origin);
        for (int i = 0; i < roots.length; i++) {
            matrix[i][i] = 1;
            for (int j = 0; j < i; j++) {
                matrix[i][j] = (matrix[i][j] + matrix[j][i]) / 2 / roots[i] / roots[j];
                matrix[j][i] = matrix[i][j];
            }
        }
        return new Correlation(Factorisation.lowerRows(matrix, origin));
    }

    /** A class of its own, so that independent noise does not load ojAlgo. */
    private static final class Factorisation {
        static double[][] lowerRows(double[][] matrix, Origin origin) {
            int n = matrix.length;
            // Told the true size, ojAlgo would use threads of its own, which never end.
            Cholesky<Double> cholesky = Cholesky.R064.make(1, 1);
            boolean definite = cholesky.decompose(RawStore.wrap(matrix)) && cholesky.isSPD();
            MatrixStore<Double> factor = cholesky.getL();
            double[][] rows = new double[n][];
            for (int i = 0; i < n && definite; i++) {
                rows[i] = new double[i + 1];
                for (int j = 0; j <= i; j++) {
                    rows[i][j] = factor.doubleValue(i, j);
                }
                // The share of a datum's variance that the earlier ones leave must stand clear of rounding.
                definite = rows[i][i] * rows[i][i] > 16 * n * Math.ulp(1.0);
            }
            if (!definite) {
                throw origin.error(
                        "is not positive definite: its correlations contradict each other, or let some data"
                                + " fix another exactly; give all its digits, or add a little independent noise to its diagonal");
            }
            return rows;
        }
    }

    boolean isNone() {
        return rows.length == 0;
    }

    /** L v. */
    double[] multiply(double[] vector) {
        for (int i = rows.length - 1; i >= 0; i--) {
            vector[i] = dot(rows[i], vector, i + 1);
        }
        return vector;
    }

    /** L^-1 v. */
    double[] solve(double[] vector) {
        for (int i = 0; i < rows.length; i++) {
            vector[i] = (vector[i] - dot(rows[i], vector, i)) / rows[i][i];
        }
        return vector;
    }

    /** L'^-1 v. */
    double[] solveTransposed(double[] vector) {
        for (int i = rows.length - 1; i >= 0; i--) {
            vector[i] /= rows[i][i];
            Loops.addMultiple(vector, rows[i], -vector[i], 0, i);
        }
        return vector;
    }

    /** log det L. */
    double logRootDeterminant() {
        return Arrays.stream(rows)
                .mapToDouble(row -> StrictMath.log(row[row.length - 1]))
                .sum();
    }

    private static double dot(double[] a, double[] b, int length) {
        double sum = 0;
        for (int j = 0; j < length; j++) {
            sum += a[j] * b[j];
        }
        return sum;
    }
}
