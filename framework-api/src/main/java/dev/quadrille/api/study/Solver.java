package dev.quadrille.api.study;

import dev.quadrille.api.model.SolveException;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** A study's model just as a run prepares it, with the study's retries. Each worker of a {@link Cluster} opens one. */
@ProviderType
public interface Solver extends AutoCloseable {
    /** Which outputs are wanted: those on a mesh level, or those on the study's own with the by-products. */
    record Variant(int level, boolean withExtras) {}

    /**
     * Solves points, to the same bits as a run would. Many threads may call it at once.
     *
     * @throws SolveException for the first failure that ends the run
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    List<Outcome> solve(Variant variant, double[][] points);

    @Override
    void close();
}
