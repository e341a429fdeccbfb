package dev.quadrille.api.model;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A simulator whose parameters are the nodal values of a field. It can have the priors on a domain, and its results are
 * fields on the mesh instead of a list. It does not ask for {@link ModelSetup#supportOf}.
 */
@ConsumerType
public interface NodalSimulator extends Simulator {
    NodalField unknown();

    @Override
    default List<Parameter> parameters() {
        return unknown().parameters();
    }
}
