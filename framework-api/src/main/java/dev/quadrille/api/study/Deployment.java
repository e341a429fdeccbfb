package dev.quadrille.api.study;

import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The service of a host that swaps bundles while studies run, as the shell does for its {@code deploy} folder. Where
 * there is one, a run always finishes on the plugins that it began with.
 */
@ConsumerType
public interface Deployment {
    /** A claim on the bundles that were installed at one moment. Closing it twice does no harm. */
    interface Hold extends AutoCloseable {
        @Override
        void close();
    }

    /**
     * Takes in any change that is waiting, then calls {@code choice} while no swap is under way. The classes of the
     * bundles that are installed then can be loaded until the hold is closed.
     */
    Hold hold(Runnable choice);

    /** Takes in changes until the hold is closed, and tells of each, or of why it was refused, in a sentence. */
    Hold watch(Consumer<String> news);
}
