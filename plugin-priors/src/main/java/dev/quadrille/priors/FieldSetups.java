package dev.quadrille.priors;

import dev.quadrille.api.model.Domain;
import dev.quadrille.api.prior.FieldPriorSetup;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;

/** What the priors on a domain ask of their set-up. */
final class FieldSetups {
    private FieldSetups() {}

    static Domain domain(PriorSetup setup, Prior prior) {
        if (setup instanceof FieldPriorSetup field) {
            return field.domain();
        }
        throw setup.settings()
                .origin()
                .error("has the type " + prior.type() + ", which is for the nodal values of a field, but the model's"
                        + " unknowns are separate parameters; use gaussian or correlated-gaussian");
    }
}
