package dev.quadrille.api.prior;

import dev.quadrille.api.Interval;
import org.osgi.annotation.versioning.ConsumerType;

/** The law of one parameter. Immutable. Equal laws let estimators share work, so a record suits. */
@ConsumerType
public interface Law {
    /** The variable in which {@link #fromStandard} is smoothest. */
    StandardVariable standard();

    /** The increasing map that carries the standard variable to this law; finite and within the support. */
    double fromStandard(double standard);

    /** The normalised log density; minus infinity outside the support. */
    double logDensity(double value);

    Interval support();
}
