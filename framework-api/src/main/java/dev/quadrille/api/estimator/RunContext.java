package dev.quadrille.api.estimator;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import java.util.List;
import java.util.random.RandomGenerator;
import org.osgi.annotation.versioning.ProviderType;

/** All that an estimator may use in one run. */
@ProviderType
public interface RunContext {
    Problem problem();

    Goal goal();

    /** The {@code [estimator]} table. */
    Settings settings();

    Evaluator evaluator();

    /** The installed services of a kind, ordered by type, at the revisions that this run holds. */
    <T extends Plugin> List<T> plugins(Class<T> kind);

    /** A new generator that depends only on the study's seed and the stream's name. */
    RandomGenerator random(String stream);

    /**
     * Tells the user how far the run is.
     *
     * @param errorEstimate in the units of the tolerance
     * @throws java.util.concurrent.CancellationException once the run is cancelled
     */
    void progress(double errorEstimate);
}
