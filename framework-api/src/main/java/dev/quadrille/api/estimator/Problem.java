package dev.quadrille.api.estimator;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.JointLaw;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /**
     * The standard variables of the model's nominal parameters, where these tell more than the prior's centre. They are
     * often someone's best fit, so a search should start there too.
     */
    default Optional<double[]> nominal() {
        return Optional.empty();
    }

    /** How many parameters, the last ones, belong to the noise alone. The model never sees them. */
    default int noiseParameters() {
        return 0;
    }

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

    /**
     * Digests of all that the map from standard variables to the model's outputs depends on, by the name that a message
     * gives each part, such as "the prior". It reads the model's files, so ask once. Empty if the problem cannot tell.
     *
     * <p>It leaves out the data's values, the {@link #derived} predictions, the extras and the noise. The
     * {@link #noiseParameters} leave the digests as they are.
     */
    default Map<String, String> fingerprint() {
        return Map.of();
    }

    /** For each parameter, its posterior moments if they are known already, so that a sampler need not resolve them; or none. */
    default List<Optional<Moments>> knownParameters() {
        return List.of();
    }
}
