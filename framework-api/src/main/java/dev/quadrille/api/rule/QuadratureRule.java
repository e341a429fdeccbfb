package dev.quadrille.api.rule;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.prior.StandardVariable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A sequence of ever more exact quadratures, chosen by {@code [estimator] rule}.
 *
 * <p>Level 0 is the single node 0, and each later level has a node that no earlier one has. Levels need not be nested;
 * a node that two levels share must have the same bits in both, or it is solved twice.
 */
@ConsumerType
public interface QuadratureRule extends Plugin {
    boolean supports(StandardVariable variable);

    /** Where a study names no rule, each parameter gets the supporting rule that ranks highest. Built-in ones stay below 100. */
    default int rank(StandardVariable variable) {
        return 0;
    }

    /** The highest level on offer. */
    int lastLevel(StandardVariable variable);

    Quadrature level(StandardVariable variable, int level);
}
