package dev.quadrille.api.model;

import dev.quadrille.api.InputException;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A simulator that offers coarser and finer versions of itself, whose outputs tend to those of the continuous problem.
 * On every level the parameters mean the same, and the probes are the same.
 *
 * <p>Refine by the same rule from each level to the next, so that the error falls by a steady factor or faster. Halving
 * a mesh of second order is typical.
 */
@ConsumerType
public interface MultilevelSimulator extends Simulator {
    /**
     * The levels, coarsest first, numbered without gaps and with 0 among them. Listing them prepares none.
     *
     * @throws InputException if this study's settings allow no other level, with the cause
     */
    List<MeshLevel> levels();

    /**
     * Prepares one of the {@link #levels} other than 0. The result is closed when the run ends, if it is {@link
     * AutoCloseable}.
     *
     * @throws InputException if the study is too large for that level, or cannot be posed on it
     */
    Simulator atLevel(int number);
}
