package dev.quadrille.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.connect.ConnectContent;
import org.osgi.framework.connect.ConnectModule;
import org.osgi.framework.connect.ModuleConnector;

/**
 * Lets a bundle whose jar is on the class path take its classes from there, by OSGi Connect. The JVM has those classes
 * linked in its ahead-of-time cache, lambdas too, which it cannot do for a bundle's own class loader. Such a bundle is
 * resolved and started as any other, but its code cannot be replaced.
 */
final class ClassPathBundles implements ModuleConnector {
    static final ClassPathBundles NONE = new ClassPathBundles(Stream.empty());

    private final Map<String, Path> byLocation;

    private ClassPathBundles(Stream<Path> jars) {
        byLocation = jars.collect(Collectors.toMap(ClassPathBundles::location, jar -> jar, (first, _) -> first));
    }

    static ClassPathBundles ofThisProcess() {
        return new ClassPathBundles(
                Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(Path::of));
    }

    /** Where to install a jar from. Either way, it is read in place. */
    String locationOf(Path jar) {
        return byLocation.containsKey(location(jar)) ? location(jar) : "reference:file:" + encoded(jar);
    }

    private static String location(Path jar) {
        return "class-path:" + encoded(jar);
    }

    /** Felix decodes % as in a URL. */
    private static String encoded(Path jar) {
        return jar.toAbsolutePath().normalize().toString().replace("%", "%25");
    }

    @Override
    public void initialize(@Nullable File storage, Map<String, String> configuration) {}

    @Override
    public Optional<ConnectModule> connect(String location) {
        return Optional.ofNullable(byLocation.get(location)).map(jar -> () -> new Content(jar));
    }

    @Override
    public Optional<BundleActivator> newBundleActivator() {
        return Optional.empty();
    }

    private static final class Content implements ConnectContent {
        private final Path file;
        private @Nullable JarFile opened;

        Content(Path file) {
            this.file = file;
        }

        @Override
        public void open() throws IOException {
            opened = new JarFile(file.toFile(), false);
        }

        private JarFile jar() {
            return Objects.requireNonNull(opened);
        }

        /** Felix then reads the manifest. */
        @Override
        public Optional<Map<String, String>> getHeaders() {
            return Optional.empty();
        }

        @Override
        public Iterable<String> getEntries() {
            return jar().stream().map(JarEntry::getName).toList();
        }

        @Override
        public Optional<ConnectEntry> getEntry(String path) {
            return Optional.ofNullable(jar().getJarEntry(path)).map(entry -> new Entry(jar(), entry));
        }

        @Override
        public Optional<ClassLoader> getClassLoader() {
            return Optional.of(ClassLoader.getSystemClassLoader());
        }

        @Override
        public void close() throws IOException {
            jar().close();
        }
    }

    private record Entry(JarFile jar, JarEntry entry) implements ConnectContent.ConnectEntry {
        @Override
        public String getName() {
            return entry.getName();
        }

        @Override
        public long getContentLength() {
            return entry.getSize();
        }

        @Override
        public long getLastModified() {
            return entry.getTime();
        }

        @Override
        public InputStream getInputStream() throws IOException {
            return jar.getInputStream(entry);
        }
    }
}
