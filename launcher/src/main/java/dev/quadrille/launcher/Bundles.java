package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.FrameworkWiring;

/** Installs and starts jars, and says what is wrong with one that will not. */
final class Bundles {
    private Bundles() {}

    /** Felix reads these jars where they are and makes no copy, so nothing may write over them. */
    static void startInPlace(BundleContext context, Path folder, ClassPathBundles classPath) throws IOException {
        Map<Path, Bundle> installed = new LinkedHashMap<>();
        for (Path jar : requireJarsIn(folder)) {
            installed.put(jar, install(context, jar, classPath.locationOf(jar), null));
        }
        // One resolution of all is quicker than one for each.
        context.getBundle().adapt(FrameworkWiring.class).resolveBundles(installed.values());
        installed.forEach(Bundles::start);
    }

    static List<Path> requireJarsIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
            throw new InputException(
                    folder + " is not a readable folder; name the folder that holds the bundles' jars");
        }
        List<Path> jars = jarsIn(folder);
        if (jars.isEmpty()) {
            throw new InputException(folder + " holds no jar; build the bundle, and name the folder that holds it");
        }
        return jars;
    }

    static List<Path> jarsIn(Path folder) throws IOException {
        Pattern bundle = Pattern.compile("[^.].*(?<!-sources|-javadoc|-tests)\\.jar");
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file ->
                            bundle.matcher(String.valueOf(file.getFileName())).matches())
                    .sorted()
                    .toList();
        }
    }

    /** A jar's bytes, once each entry has matched its checksum: one that is being written over may hold two builds. */
    static byte[] read(Path jar) {
        try {
            byte[] content = Files.readAllBytes(jar);
            try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(content))) {
                while (zip.getNextEntry() != null) {
                    zip.transferTo(OutputStream.nullOutputStream());
                }
            }
            return content;
        } catch (IOException | IllegalArgumentException e) {
            throw damaged(jar, e);
        }
    }

    /** An installed bundle as a jar again, whatever has become of its file. */
    static byte[] pack(Bundle bundle) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(content)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (URL entry : Collections.list(bundle.findEntries("/", "*", true))) {
                zip.putNextEntry(new ZipEntry(entry.getPath().substring(1)));
                if (!entry.getPath().endsWith("/")) {
                    try (InputStream in = entry.openStream()) {
                        in.transferTo(zip);
                    }
                }
            }
        }
        return content.toByteArray();
    }

    static Bundle install(BundleContext context, Path jar, String location, byte @Nullable [] content) {
        try {
            Bundle bundle = context.installBundle(location, content == null ? null : new ByteArrayInputStream(content));
            if (bundle.getSymbolicName() == null) {
                bundle.uninstall();
                throw new InputException(jar + " is not an OSGi bundle: its manifest has no Bundle-SymbolicName;"
                        + " build it with bnd, or remove it");
            }
            return bundle;
        } catch (BundleException e) {
            throw e.getType() == BundleException.DUPLICATE_BUNDLE_ERROR
                    ? new InputException(jar + " is installed already (" + e.getMessage() + "); remove one copy")
                    : damaged(jar, e);
        }
    }

    private static InputException damaged(Path jar, Exception cause) {
        return new InputException(jar + " is damaged ("
                + Objects.requireNonNullElse(rootCause(cause).getMessage(), "it ends too soon")
                + "); build or copy it again, or remove it");
    }

    static void start(Object name, Bundle bundle) {
        try {
            if (bundle.getHeaders("").get(Constants.FRAGMENT_HOST) == null) {
                bundle.start(Bundle.START_TRANSIENT);
            }
        } catch (BundleException e) {
            throw new InputException(name + " cannot start: "
                    + (e.getType() == BundleException.RESOLVE_ERROR
                            ? missing(String.valueOf(e.getMessage()))
                            : rootCause(e)));
        }
    }

    /** Starts a lab's bundle, and makes sure that the services which it offers can be had. */
    static void startAndTry(BundleContext context, Object name, Bundle bundle) {
        start(name, bundle);
        for (var service : Objects.requireNonNullElse(bundle.getRegisteredServices(), new ServiceReference<?>[0])) {
            if (context.getService(service) == null) {
                throw new InputException(name + " cannot start: its component " + service.getProperty("component.name")
                        + " cannot be made; it must be a public class whose public constructor takes no arguments and"
                        + " does not fail");
            }
            context.ungetService(service);
        }
    }

    /** Felix reports a chain of requirements, of which the last is the one that nothing meets. */
    private static String missing(String report) {
        Matcher needs = Pattern.compile("\\((osgi\\.wiring\\.package|osgi\\.ee)=([^)]+)\\)(?:\\(version>?=([^)]+)\\))?")
                .matcher(report.split("Unresolved requirements", -1)[0]);
        String missing = report;
        while (needs.find()) {
            String version = needs.group(3) == null ? "" : " " + needs.group(3);
            missing = needs.group(1).equals("osgi.ee")
                    ? "it needs Java" + version + "; use that JDK, or build the bundle for this one"
                    : "it needs the package " + needs.group(2) + version
                            + ", which no bundle provides; put a bundle that exports it in the same folder";
        }
        return missing;
    }

    private static Throwable rootCause(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return cause == null ? thrown : rootCause(cause);
    }
}
