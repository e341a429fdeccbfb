package dev.quadrille.engine;

import dev.quadrille.engine.study.Digest;
import dev.quadrille.engine.study.Revision;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;

/** A plugin's revision in OSGi. Its digest covers the bundles that it takes classes from, such as a lab's own library. */
record WiredRevision(Class<?> type, BundleWiring wiring) implements Revision {
    private static final List<String> CLASS_WIRES = List.of("osgi.wiring.package", "osgi.wiring.bundle");

    /** Empty for a class that no bundle holds. */
    static Optional<Revision> of(Class<?> type) {
        return Optional.ofNullable(FrameworkUtil.getBundle(type))
                .map(bundle -> bundle.adapt(BundleWiring.class))
                .map(wiring -> new WiredRevision(type, wiring));
    }

    @Override
    public String name() {
        return wiring.getRevision().getSymbolicName();
    }

    @Override
    public String version() {
        return wiring.getRevision().getVersion().toString();
    }

    @Override
    public String digest() {
        Set<BundleWiring> used = new HashSet<>();
        collect(wiring, used);
        String digest = new Digest()
                .add(used.stream().map(WiredRevision::content).sorted().toList())
                .hex();
        if (withdrawn()) {
            throw new NoClassDefFoundError(type.getName());
        }
        return digest;
    }

    @Override
    public boolean withdrawn() {
        return !wiring.isInUse() || !Objects.equals(wiring.getClassLoader(), type.getClassLoader());
    }

    private static void collect(BundleWiring user, Set<BundleWiring> used) {
        if (user.getBundle().getBundleId() == Constants.SYSTEM_BUNDLE_ID || !used.add(user)) {
            return;
        }
        for (BundleWire wire : Objects.requireNonNullElse(user.getRequiredWires(null), List.<BundleWire>of())) {
            BundleWiring provider = wire.getProviderWiring();
            if (provider != null && CLASS_WIRES.contains(wire.getCapability().getNamespace())) {
                collect(provider, used);
            }
        }
    }

    private static String content(BundleWiring bundle) {
        Digest digest = new Digest();
        List<URL> entries = new ArrayList<>(
                Objects.requireNonNullElse(bundle.findEntries("/", "*", BundleWiring.FINDENTRIES_RECURSE), List.of()));
        entries.removeIf(entry -> !Revision.isCode(entry.getPath()));
        entries.sort(Comparator.comparing(URL::getPath));
        for (URL entry : entries) {
            try (InputStream in = entry.openStream()) {
                digest.add(entry.getPath()).add(in.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(bundle.getBundle() + " cannot be read: " + e.getMessage(), e);
            }
        }
        return digest.hex();
    }
}
