package dev.quadrille.api.prior;

import dev.quadrille.api.model.Domain;
import org.osgi.annotation.versioning.ProviderType;

/** What a study asks of the prior of a nodal field: the law of one slice. Slices are independent, with the same law. */
@ProviderType
public interface FieldPriorSetup extends PriorSetup {
    Domain domain();

    @Override
    default int dimension() {
        return domain().size();
    }
}
