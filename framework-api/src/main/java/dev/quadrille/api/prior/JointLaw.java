package dev.quadrille.api.prior;

import dev.quadrille.api.Interval;
import org.osgi.annotation.versioning.ConsumerType;

/** The law of all parameters: the image of as many independent standard variables. Immutable. */
@ConsumerType
public interface JointLaw {
    int dimension();

    StandardVariable standard(int variable);

    /** Writes into {@code point} the parameters that belong to the standard variables. */
    void fromStandard(double[] standard, double[] point);

    /** The normalised log density; minus infinity outside the support. */
    double logDensity(double[] point);

    Interval support(int parameter);
}
