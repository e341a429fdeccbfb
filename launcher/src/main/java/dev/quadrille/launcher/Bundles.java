package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;

/** Installs and starts the jars in folders, and says what is wrong with one that will not. */
final class Bundles {
    private Bundles() {}

    static void start(BundleContext context, List<Path> folders) throws IOException {
        Map<Path, Bundle> installed = new LinkedHashMap<>();
        for (Path folder : folders) {
            for (Path jar : jarsIn(folder)) {
                installed.put(jar, install(context, jar));
            }
        }
        installed.forEach(Bundles::start);
    }

    private static List<Path> jarsIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
            throw new InputException(
                    folder + " is not a readable folder; name the folder that holds the bundles' jars");
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> jars = files.filter(
                            file -> String.valueOf(file.getFileName()).matches("[^.].*(?<!-sources|-javadoc)\\.jar"))
                    .sorted()
                    .toList();
            if (jars.isEmpty()) {
                throw new InputException(folder + " holds no jar; build the bundle, and name the folder that holds it");
            }
            return jars;
        }
    }

    private static Bundle install(BundleContext context, Path jar) {
        try {
            // By reference, Felix reads the jar where it is and makes no copy. It decodes % as in a URL.
            Bundle bundle = context.installBundle("reference:file:"
                    + jar.toAbsolutePath().normalize().toString().replace("%", "%25"));
            if (bundle.getSymbolicName() == null) {
                throw new InputException(jar + " is not an OSGi bundle: its manifest has no Bundle-SymbolicName;"
                        + " build it with bnd, or remove it");
            }
            return bundle;
        } catch (BundleException e) {
            throw new InputException(
                    e.getType() == BundleException.DUPLICATE_BUNDLE_ERROR
                            ? jar + " is installed already (" + e.getMessage() + "); remove one copy"
                            : jar + " is damaged (" + rootCause(e).getMessage()
                                    + "); build or copy it again, or remove it");
        }
    }

    private static void start(Path jar, Bundle bundle) {
        try {
            if (bundle.getHeaders("").get(Constants.FRAGMENT_HOST) == null) {
                bundle.start(Bundle.START_TRANSIENT);
            }
        } catch (BundleException e) {
            throw new InputException(jar + " cannot start: "
                    + (e.getType() == BundleException.RESOLVE_ERROR
                            ? missing(String.valueOf(e.getMessage()))
                            : rootCause(e)));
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
