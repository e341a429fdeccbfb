package dev.quadrille.api.estimator;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.SolveException;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The only way to the model: it counts solves, spreads them over the cores, journals them and deals with failures. */
@ProviderType
public interface Evaluator {
    /**
     * Solves a batch. Wide batches fill the lanes and cores.
     *
     * @return a solution for each point, in order; a {@link Solution#failure} where the study allows failures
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
     * {@link #solve} does. A gradient's weights may end after the observations. Where the study allows failures,
     * outputs or a gradient that failed are all NaN.
     *
     * @param point the parameters
     */
    default Linearisation linearise(double[] point) {
        throw new IllegalStateException("the model has no adjoint");
    }

    /**
     * The model's mesh levels, coarsest first; empty if it has none.
     *
     * @throws InputException if it has, but this study cannot use them
     */
    default List<MeshLevel> levels() {
        return List.of();
    }

    /**
     * As {@link #solve}, on one of the {@link #levels}. Each solve counts as one, whatever it costs.
     *
     * @throws InputException if the level cannot be prepared, which the first call does even for no points; the run
     *     may go on without it
     */
    default List<Solution> solveAtLevel(int level, Points points) {
        throw new IllegalStateException("the model has no mesh levels");
    }

    /** The solves spent so far. */
    long solves();

    /**
     * The solves that the budget still allows. It falls to 0 at any time that the run is told to stop; solves that an
     * earlier answer allowed are still served. So ask often, and end with the estimate so far once it is 0.
     */
    long remaining();

    /** Whether a surrogate answers. Its solves cost next to nothing, and many threads may ask for them at once. */
    default boolean isSurrogate() {
        return false;
    }
}
