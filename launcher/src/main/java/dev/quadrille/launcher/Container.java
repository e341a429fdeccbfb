package dev.quadrille.launcher;

import dev.quadrille.api.command.Command;
import dev.quadrille.api.study.Deployment;
import dev.quadrille.api.study.StudyRunner;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.felix.framework.FrameworkFactory;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;

/** An embedded Apache Felix. It boots in the background while the command line is parsed. */
public final class Container implements AutoCloseable {
    /** Jars on the class path whose packages the launcher and the bundles must share. */
    private static final Set<String> SHARED = Set.of("dev.quadrille.framework.api", "slf4j.api");

    private static final long STOP_MILLIS = 5000;

    private final Path folder;
    private final ClassPathBundles classPath;
    /** Each launch has its own bundle cache: Felix does not notice when two share one. */
    private final Path cache;

    private volatile @Nullable Framework felix;
    private @Nullable Deployer deployer;
    private final CompletableFuture<Void> booted;

    /** Begins to boot, with the bundles in a folder whose files do not change. Each has its own class loader. */
    public Container(Path folder) throws IOException {
        this(folder, ClassPathBundles.NONE);
    }

    Container(Path folder, ClassPathBundles classPath) throws IOException {
        this.classPath = classPath;
        this.folder = folder;
        cache = Files.createTempDirectory("quadrille-");
        booted = CompletableFuture.runAsync(this::boot, task -> new Thread(task, "quadrille-boot").start());
    }

    private void boot() {
        try {
            Framework started = new FrameworkFactory()
                    .newFramework(
                            Map.of(
                                    Constants.FRAMEWORK_STORAGE,
                                    cache.toString(),
                                    Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                                    sharedPackages(),
                                    // JLine finds the class of signals by reflection.
                                    Constants.FRAMEWORK_BOOTDELEGATION,
                                    "sun.misc",
                                    "felix.cache.locking",
                                    "false",
                                    "felix.bootdelegation.implicit",
                                    "false",
                                    "felix.service.urlhandlers",
                                    "false",
                                    "felix.resolver.parallelism",
                                    "1",
                                    "felix.log.level",
                                    "0"),
                            classPath);
            started.start();
            felix = started;
            Bundles.startInPlace(started.getBundleContext(), folder, classPath);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (BundleException e) {
            throw new IllegalStateException("Felix did not start: " + e.getMessage(), e);
        }
    }

    private static String sharedPackages() {
        Stream<String> exports = Container.class
                .getClassLoader()
                .resources(JarFile.MANIFEST_NAME)
                .map(Container::headers)
                .filter(headers -> SHARED.contains(String.valueOf(headers.getValue(Constants.BUNDLE_SYMBOLICNAME))))
                .map(headers -> headers.getValue(Constants.EXPORT_PACKAGE))
                .distinct()
                .limit(SHARED.size());
        return Stream.concat(VectorModule.packagesUnknownToFelix().stream(), exports)
                .collect(Collectors.joining(","));
    }

    private static Attributes headers(URL manifest) {
        try (InputStream in = manifest.openStream()) {
            return new Manifest(in).getMainAttributes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the standard bundles, and starts copies of those in the given folders. Call it once. */
    public void start(List<Path> labFolders) throws IOException {
        VectorModule.load();
        try {
            booted.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        Deployer started = new Deployer(context(), labFolders);
        deployer = started;
        context().registerService(Deployment.class, started, null);
    }

    /** Adds the bundles that only some commands need. */
    void add(Path commandFolder) throws IOException {
        Bundles.startInPlace(context(), commandFolder, classPath);
    }

    /** The jars that a run may need: the standard ones, then the lab's. */
    public List<Path> jars() throws IOException {
        return Stream.concat(Bundles.jarsIn(folder).stream(), Objects.requireNonNull(deployer).jars().stream())
                .toList();
    }

    private BundleContext context() {
        return Objects.requireNonNull(felix).getBundleContext();
    }

    /** The plugins' commands, the highest ranking first. */
    List<Command> commands() {
        try {
            return context().getServiceReferences(Command.class, null).stream()
                    .sorted(Comparator.reverseOrder())
                    .map(context()::getService)
                    .filter(Objects::nonNull)
                    .toList();
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public StudyRunner runner() throws IOException {
        BundleContext context = context();
        ServiceReference<StudyRunner> reference = context.getServiceReference(StudyRunner.class);
        StudyRunner runner = reference == null ? null : context.getService(reference);
        if (runner == null) {
            throw new IOException("no bundle in " + folder + " provides the engine; build Quadrille again");
        }
        return runner;
    }

    @Override
    public void close() throws IOException {
        try {
            booted.exceptionally(_ -> null).join();
            Framework started = felix;
            if (started != null) {
                started.stop();
                started.waitForStop(STOP_MILLIS);
            }
        } catch (BundleException e) {
            throw new IOException("Felix did not stop: " + e.getMessage(), e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            try (Stream<Path> files = Files.walk(cache)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
