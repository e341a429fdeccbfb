package dev.quadrille.api.estimator;

import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.prior.JointLaw;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** A problem whose unknown is a nodal field. Its estimate has fields, and no list of parameters. */
@ProviderType
public interface FieldProblem extends Problem {
    NodalField unknown();

    /** The prior of each slice of the field. */
    JointLaw slicePrior();

    /**
     * The model's linear structure, if it offers one. Its methods throw {@link java.util.concurrent.CancellationException}
     * once the run is cancelled.
     */
    Optional<LinearEvolution> evolution();

    /**
     * Counts a pass through time, forward or adjoint, that the estimator is about to make, as one solve.
     *
     * @return false, counting nothing, if {@code max-solves} allows no more
     */
    boolean spendSolve();

    /** Refuses a nodal field on behalf of an estimator that needs a list of parameters. */
    static void refuse(RunContext run, String estimator) {
        if (run.problem() instanceof FieldProblem field) {
            throw run.settings()
                    .origin()
                    .child("type")
                    .error("is " + estimator
                            + ", which integrates over a list of parameters, but the unknown is a field of "
                            + field.unknown().size()
                            + " nodal values; use low-rank, with a Gaussian prior, or leave the type out");
        }
    }
}
