package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Origin;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Normal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.RawStore;

/**
 * x = mean + diag(std) V diag(sqrt(lambda)) z, where V diag(lambda) V' is the correlation matrix. The principal
 * components come largest first, which is the order in which a sparse grid takes up its variables.
 */
final class CorrelatedGaussian implements JointLaw {
    private final double[] mean;
    private final double[] std;
    private final double[] rootEigenvalues;
    private final double[][] eigenvectors;
    private final double logRootDeterminant;

    /** Refuses, at the given origin, a correlation matrix that is not positive definite. */
    CorrelatedGaussian(double[] mean, double[] std, double[][] correlation, Origin origin) {
        this.mean = mean;
        this.std = std;
        int n = mean.length;
        Eigenvalue<Double> decomposition = Eigenvalue.R064.make(n, true);
        if (!decomposition.decompose(RawStore.wrap(correlation))) {
            throw new ArithmeticException("the eigenvalues of " + origin.key() + " did not converge");
        }
        double[] eigenvalues = decomposition.getD().sliceDiagonal().toRawCopy1D();
        List<Integer> order = IntStream.range(0, n)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -eigenvalues[k]))
                .toList();
        requireDefinite(
                eigenvalues[order.get(n - 1)], 8 * Math.ulp(eigenvalues[order.getFirst()]) * Math.sqrt(n), origin);
        MatrixStore<Double> vectors = decomposition.getV();
        rootEigenvalues =
                order.stream().mapToDouble(k -> Math.sqrt(eigenvalues[k])).toArray();
        eigenvectors =
                order.stream().map(k -> vectors.sliceColumn(k).toRawCopy1D()).toArray(double[][]::new);
        logRootDeterminant = IntStream.range(0, n)
                .mapToDouble(k -> Math.log(rootEigenvalues[k]) + Math.log(std[k]))
                .sum();
    }

    private static void requireDefinite(double leastEigenvalue, double rounding, Origin origin) {
        if (leastEigenvalue < -rounding) {
            throw origin.error(
                    "is not positive definite: its correlations contradict each other (the least eigenvalue is "
                            + (float) leastEigenvalue + "); check their signs, and give them with all their digits");
        }
        if (leastEigenvalue <= rounding) {
            throw origin.error("is singular, not positive definite: some parameters fix another exactly; "
                    + "remove that parameter, or weaken the correlations a little");
        }
    }

    @Override
    public int dimension() {
        return mean.length;
    }

    @Override
    public StandardVariable standard(int variable) {
        return StandardVariable.NORMAL;
    }

    @Override
    public void fromStandard(double[] standard, double[] point) {
        double[] sum = new double[mean.length];
        for (int k = 0; k < sum.length; k++) {
            // Most coordinates of a sparse grid's point are 0.
            if (standard[k] != 0) {
                double amplitude = rootEigenvalues[k] * standard[k];
                double[] vector = eigenvectors[k];
                for (int i = 0; i < sum.length; i++) {
                    sum[i] += amplitude * vector[i];
                }
            }
        }
        for (int i = 0; i < sum.length; i++) {
            point[i] = mean[i] + std[i] * sum[i];
        }
    }

    @Override
    public double logDensity(double[] point) {
        double[] scaled = new double[mean.length];
        Arrays.setAll(scaled, i -> (point[i] - mean[i]) / std[i]);
        double sum = -logRootDeterminant;
        for (int k = 0; k < scaled.length; k++) {
            double amplitude = 0;
            for (int i = 0; i < scaled.length; i++) {
                amplitude += eigenvectors[k][i] * scaled[i];
            }
            sum += Normal.logDensity(amplitude / rootEigenvalues[k]);
        }
        return sum;
    }

    @Override
    public Interval support(int parameter) {
        return Interval.REAL_LINE;
    }
}
