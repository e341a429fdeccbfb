package dev.quadrille.api.estimator;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.JointLaw;
import org.osgi.annotation.versioning.ProviderType;

/** An inverse problem. A solve's outputs are the observations, then the predictions. */
@ProviderType
public interface Problem {
    JointLaw prior();

    /** The number of data; with none, the posterior is the prior. */
    int observations();

    int predictions();

    Accuracy accuracy(int output);
}
