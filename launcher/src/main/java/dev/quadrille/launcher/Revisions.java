package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;
import org.slf4j.LoggerFactory;

/**
 * The bundles that came from a lab's jars. A new jar is started beside the old one, which is stopped only if that
 * worked. A stopped bundle offers no service but still loads classes, so it stays installed while a run holds it.
 */
final class Revisions {
    /** Jars that stay as they were, and why. */
    record Refusal(Set<Path> jars, String reason) {}

    private final BundleContext context;
    private final Map<Path, Bundle> current = new LinkedHashMap<>();
    private final Set<Bundle> retired = ConcurrentHashMap.newKeySet();
    private final Map<Object, List<Bundle>> holds = new HashMap<>();
    private long installs;

    Revisions(BundleContext context) {
        this.context = context;
    }

    /** Empty also once Felix's own {@code uninstall} has removed it. */
    Optional<Bundle> of(Path jar) {
        return Optional.ofNullable(current.get(jar)).filter(bundle -> bundle.getState() != Bundle.UNINSTALLED);
    }

    /** Whether new bundles must overlook this one. Any thread may ask. */
    boolean isRetired(Bundle bundle) {
        return retired.contains(bundle);
    }

    /**
     * Makes all of the changes or none. Bundles that take classes from a changed one are installed anew as well.
     *
     * @param changes the new content of each jar; empty for one that is gone
     */
    Optional<Refusal> swap(Map<Path, Optional<byte[]>> changes) throws IOException {
        Map<Path, byte[]> incoming = new LinkedHashMap<>();
        Map<Path, Set<Path>> causes = new LinkedHashMap<>();
        changes.forEach((jar, content) -> {
            content.ifPresent(bytes -> incoming.put(jar, bytes));
            causes.put(jar, Set.of(jar));
        });
        for (Path jar : current.keySet()) {
            Set<Path> changed = new HashSet<>(providersOf(jar));
            changed.retainAll(changes.keySet());
            if (!changed.isEmpty() && causes.putIfAbsent(jar, changed) == null) {
                incoming.put(jar, Bundles.pack(current.get(jar)));
            }
        }
        List<Bundle> outgoing =
                causes.keySet().stream().flatMap(jar -> of(jar).stream()).toList();
        retired.addAll(outgoing);
        Map<Path, Bundle> installed = new LinkedHashMap<>();
        Optional<Refusal> refusal = start(incoming, installed, causes);
        if (refusal.isPresent()) {
            retired.removeAll(outgoing);
            retire(installed.values());
        } else {
            current.keySet().removeAll(causes.keySet());
            current.putAll(installed);
            retire(outgoing);
        }
        return refusal;
    }

    private Optional<Refusal> start(
            Map<Path, byte[]> incoming, Map<Path, Bundle> installed, Map<Path, Set<Path>> causes) {
        Path blamed = null;
        try {
            for (Path jar : incoming.keySet()) {
                blamed = jar;
                // No two bundles may share a location. Felix's `update` reads this one again, and ignores the number.
                installed.put(jar, Bundles.install(context, jar, jar.toUri() + "#" + ++installs, incoming.get(jar)));
            }
            for (Map.Entry<Path, Bundle> one : installed.entrySet()) {
                blamed = one.getKey();
                Bundles.startAndTry(context, one.getKey(), one.getValue());
            }
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(new Refusal(Objects.requireNonNull(causes.get(blamed)), String.valueOf(e.getMessage())));
        }
    }

    /** The lab's jars that one takes classes from, directly or not. */
    private Set<Path> providersOf(Path jar) {
        Set<Bundle> reached = new HashSet<>();
        Deque<Bundle> open = new ArrayDeque<>(of(jar).stream().toList());
        while (!open.isEmpty()) {
            BundleWiring wiring = open.pop().adapt(BundleWiring.class);
            for (BundleWire wire : wiring == null ? List.<BundleWire>of() : wiring.getRequiredWires(null)) {
                Bundle provider = wire.getProvider().getBundle();
                if (current.containsValue(provider) && reached.add(provider)) {
                    open.add(provider);
                }
            }
        }
        return current.keySet().stream()
                .filter(one -> reached.contains(current.get(one)))
                .collect(Collectors.toSet());
    }

    private void retire(Collection<Bundle> bundles) {
        retired.addAll(bundles);
        bundles.forEach(bundle -> attempt(bundle, () -> bundle.stop(Bundle.STOP_TRANSIENT)));
        uninstallUnheld();
    }

    void hold(Object holder) {
        holds.put(holder, List.copyOf(current.values()));
    }

    void release(Object holder) {
        holds.remove(holder);
        uninstallUnheld();
    }

    private void uninstallUnheld() {
        List<Bundle> free = new ArrayList<>(retired);
        holds.values().forEach(free::removeAll);
        if (free.isEmpty()) {
            return;
        }
        free.forEach(bundle -> attempt(bundle, bundle::uninstall));
        // Felix keeps the class loader of a bundle that another is wired to, until a refresh.
        FrameworkWiring framework =
                context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(FrameworkWiring.class);
        List<Bundle> pending = new ArrayList<>(framework.getRemovalPendingBundles());
        pending.retainAll(free);
        if (!pending.isEmpty()) {
            framework.refreshBundles(pending);
        }
        retired.removeAll(free);
    }

    private interface Step {
        void take() throws BundleException;
    }

    private static void attempt(Bundle bundle, Step step) {
        try {
            if (bundle.getState() != Bundle.UNINSTALLED) {
                step.take();
            }
        } catch (BundleException | IllegalStateException e) {
            LoggerFactory.getLogger(Revisions.class).debug("{} did not go quietly", bundle, e);
        }
    }
}
