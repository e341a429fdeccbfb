package dev.quadrille.engine;

import dev.quadrille.engine.study.Digest;
import dev.quadrille.engine.study.Revision;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;

/** A plugin's revision in OSGi. Its digest covers the bundles that it takes classes from, such as a lab's own library. */
record WiredRevision(Class<?> type, BundleWiring wiring) implements Revision {
    private static final Pattern IN_PLACE = Pattern.compile("(?:reference:file|class-path):(.*)");
    private static final List<String> CLASS_WIRES = List.of("osgi.wiring.package", "osgi.wiring.bundle");

    /**
     * Empty for a class that no bundle holds.
     *
     * @param registrar of the service. With OSGi Connect, a class's loader does not tell its bundle, but this does.
     */
    static Optional<Revision> of(Class<?> type, @Nullable Bundle registrar) {
        return Optional.ofNullable(FrameworkUtil.getBundle(type))
                .or(() -> Optional.ofNullable(registrar)
                        .filter(bundle -> bundle.getEntry(type.getName().replace('.', '/') + ".class") != null))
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

    /** From each entry's name, size and checksum, which are the same however the bundle was installed. */
    private static String content(BundleWiring bundle) {
        Map<String, String> entries = new TreeMap<>();
        try {
            Optional<Path> jar = unchangedJar(bundle);
            if (jar.isPresent()) {
                try (ZipFile zip = new ZipFile(jar.get().toFile())) {
                    zip.stream()
                            .forEach(entry ->
                                    entries.put("/" + entry.getName(), entry.getSize() + " " + entry.getCrc()));
                }
            } else {
                for (URL entry : Objects.requireNonNullElse(
                        bundle.findEntries("/", "*", BundleWiring.FINDENTRIES_RECURSE), List.<URL>of())) {
                    entries.put(entry.getPath(), entry.getPath().endsWith("/") ? "" : sizeAndChecksum(entry));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(bundle.getBundle() + " cannot be read: " + e.getMessage(), e);
        }
        entries.keySet().removeIf(name -> !Revision.isCode(name));
        return new Digest().add(entries.toString()).hex();
    }

    /** The jar that Felix reads in place. Its directory has the checksums, which saves unpacking a large library. */
    private static Optional<Path> unchangedJar(BundleWiring wiring) {
        Matcher location = IN_PLACE.matcher(wiring.getBundle().getLocation());
        if (!location.matches()
                || !wiring.isCurrent()
                || !wiring.getProvidedWires("osgi.wiring.host").isEmpty()) {
            return Optional.empty();
        }
        File jar = new File(location.group(1).replace("%25", "%"));
        return jar.isFile() && jar.lastModified() < wiring.getBundle().getLastModified()
                ? Optional.of(jar.toPath())
                : Optional.empty();
    }

    private static String sizeAndChecksum(URL entry) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(entry.openStream(), new CRC32())) {
            return in.transferTo(OutputStream.nullOutputStream()) + " "
                    + in.getChecksum().getValue();
        }
    }
}
