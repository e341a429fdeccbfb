package dev.quadrille.api.prior;

import dev.quadrille.api.Settings;
import org.osgi.annotation.versioning.ProviderType;

/** What a study asks of a prior. */
@ProviderType
public interface PriorSetup {
    /** The {@code [prior]} table, or one parameter's {@code [prior.NAME]}. */
    Settings settings();

    /** How many parameters the table covers. */
    int dimension();
}
