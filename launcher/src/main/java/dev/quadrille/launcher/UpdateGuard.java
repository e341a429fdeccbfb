package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleException;
import org.osgi.framework.SynchronousBundleListener;

/** Felix's own {@code update} drops a working bundle for one that cannot start. This brings the working one back. */
final class UpdateGuard implements SynchronousBundleListener, AutoCloseable {
    private final BundleContext context;
    private final Predicate<Bundle> retired;
    private final Map<Bundle, byte[]> stopped = new ConcurrentHashMap<>();
    private final Map<Bundle, byte[]> updated = new ConcurrentHashMap<>();

    UpdateGuard(BundleContext context, Predicate<Bundle> retired) {
        this.context = context;
        this.retired = retired;
        context.addBundleListener(this);
    }

    @Override
    public void bundleChanged(BundleEvent event) {
        Bundle bundle = event.getBundle();
        if (event.getType() == BundleEvent.STOPPING && !retired.test(bundle)) {
            try {
                stopped.put(bundle, Bundles.pack(bundle));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        } else if (event.getType() == BundleEvent.UPDATED) {
            Optional.ofNullable(stopped.remove(bundle)).ifPresent(content -> updated.putIfAbsent(bundle, content));
        } else if (event.getType() == BundleEvent.STARTED || event.getType() == BundleEvent.UNINSTALLED) {
            stopped.remove(bundle);
        }
    }

    /** This cannot be done as the event comes, since Felix is then in the middle of the update. */
    void undoFailures(Consumer<String> news) {
        for (Bundle bundle : List.copyOf(updated.keySet())) {
            byte[] working = Objects.requireNonNull(updated.remove(bundle));
            try {
                if (bundle.getState() != Bundle.UNINSTALLED) {
                    Bundles.startAndTry(context, "the update of bundle " + bundle.getBundleId(), bundle);
                }
            } catch (InputException refusal) {
                news.accept("warning: " + refusal.getMessage() + "\n" + restore(bundle, working));
            }
        }
    }

    private String restore(Bundle bundle, byte[] working) {
        try {
            bundle.update(new ByteArrayInputStream(working));
            updated.remove(bundle);
            bundle.start(Bundle.START_TRANSIENT);
            return "The earlier " + bundle.getSymbolicName() + " stays in use.";
        } catch (BundleException e) {
            return "The earlier one could not be brought back: " + e.getMessage();
        }
    }

    @Override
    public void close() {
        context.removeBundleListener(this);
    }
}
