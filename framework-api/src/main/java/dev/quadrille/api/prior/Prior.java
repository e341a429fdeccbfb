package dev.quadrille.api.prior;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Plugin;
import org.osgi.annotation.versioning.ConsumerType;

/** A family of prior laws, chosen by {@code [prior] type}. */
@ConsumerType
public interface Prior extends Plugin {
    /**
     * The law of the parameters that a table covers. Most priors return {@link IndependentLaws#repeat}.
     *
     * @throws InputException for settings that give no law
     */
    JointLaw law(PriorSetup setup);
}
