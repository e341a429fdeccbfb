package dev.quadrille.api.estimator;

import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.SolveException;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The only way to the model: it counts solves, spreads them over the cores, and stops the run when one fails. */
@ProviderType
public interface Evaluator {
    /**
     * Solves a batch. Wide batches fill the lanes and cores.
     *
     * @return a solution for each point, in order
     * @throws SolveException naming the first point that failed
     * @throws IllegalStateException if there are more points than {@link #remaining}
     * @throws java.util.concurrent.CancellationException once the run is cancelled
     */
    List<Solution> solve(Points points);

    /** As {@link #solve}, with the same bits and cost in solves; the problem's extras follow, and need not be finite. */
    List<Solution> solveWithExtras(Points points);

    /** Whether {@link #linearise} is on offer. */
    default boolean hasAdjoint() {
        return false;
    }

    /**
     * Solves at one point, for gradients there. This counts as one solve, and so does each gradient; both throw as
     * {@link #solve} does. A gradient's weights may end after the observations.
     *
     * @param point the parameters
     */
    default Linearisation linearise(double[] point) {
        throw new IllegalStateException("the model has no adjoint");
    }

    /** The solves spent so far. */
    long solves();

    /** The solves that the budget still allows. */
    long remaining();

    /** Whether a surrogate answers. Its solves cost next to nothing, and many threads may ask for them at once. */
    default boolean isSurrogate() {
        return false;
    }
}
