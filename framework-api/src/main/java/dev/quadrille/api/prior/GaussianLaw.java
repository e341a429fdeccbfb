package dev.quadrille.api.prior;

import dev.quadrille.api.Interval;
import org.osgi.annotation.versioning.ConsumerType;

/** The law of mean + S z, for standard normal z and a square matrix S. Its covariance is S S'. */
@ConsumerType
public interface GaussianLaw extends JointLaw {
    /** A new array. */
    double[] mean();

    /** A new array: S x, or S' x. */
    double[] root(double[] x, boolean transposed);

    /** A new array with the diagonal of S S', exact to rounding. */
    double[] variances();

    @Override
    default StandardVariable standard(int variable) {
        return StandardVariable.NORMAL;
    }

    @Override
    default void fromStandard(double[] standard, double[] point) {
        double[] mean = mean();
        double[] deviation = root(standard, false);
        for (int i = 0; i < mean.length; i++) {
            point[i] = mean[i] + deviation[i];
        }
    }

    @Override
    default Interval support(int parameter) {
        return Interval.REAL_LINE;
    }
}
