package dev.quadrille.api.estimator;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.JointLaw;
import org.osgi.annotation.versioning.ProviderType;

/** An inverse problem. A solve's outputs are the observations, then the predictions, then any extras. */
@ProviderType
public interface Problem {
    JointLaw prior();

    /** The number of data; with none, the posterior is the prior. */
    int observations();

    int predictions();

    /**
     * The number of by-products, such as the values of a field, that {@link Evaluator#solveWithExtras} adds to the
     * outputs. No tolerance covers them, and they must not change the rest of an estimate.
     */
    int extras();

    Likelihood likelihood();

    Accuracy accuracy(int output);

    /** How many predictions, the last ones, are formulas of the others. They may have kinks where the model has none. */
    default int derived() {
        return 0;
    }

    /**
     * Computes the derived predictions from the others, in place. A solve's outputs have them already.
     *
     * @param firstPrediction where the predictions begin in {@code outputs}
     */
    default void derive(double[] point, double[] outputs, int firstPrediction) {}

    /** True only if the likelihood is known not to depend on a standard variable. */
    default boolean ignores(int variable) {
        return false;
    }
}
