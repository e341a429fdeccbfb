package dev.quadrille.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quadrille.distribution.library.Factor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** The jars of a lab. Their model takes the type of a standard one, so a ranking above 0 makes it the one in use. */
final class LabJar {
    /** Datum 1, noise 1, prior N(0, 1): for G = a y the posterior mean is a / (1 + a^2). */
    static final String STUDY = """
        model.type = "formula"
        prior.type = "gaussian"
        data = { noise = 1, rows = [{ value = 1 }] }
        estimator = { type = "smolyak", tolerance = 1e-6 }
        """;

    private static final String LIBRARY = Factor.class.getPackageName();

    private LabJar() {}

    static byte[] model(int ranking, double factor, String moreImports) throws IOException {
        Map<String, byte[]> entries = modelEntries(ranking);
        entries.putAll(libraryEntries(factor));
        return jar(modelHeaders(moreImports), entries);
    }

    /** A model that takes its factor from {@link #library}. */
    static byte[] modelOnLibrary() throws IOException {
        return jar(modelHeaders("," + LIBRARY), modelEntries(1));
    }

    static byte[] library(double factor) throws IOException {
        // As bnd does for a snapshot, each build has a version of its own.
        return jar(
                Map.of(
                        "Bundle-SymbolicName",
                        "lab.library",
                        "Bundle-Version",
                        "1.0.0.t" + System.nanoTime(),
                        "Export-Package",
                        LIBRARY),
                libraryEntries(factor));
    }

    private static Map<String, String> modelHeaders(String moreImports) {
        return Map.of(
                "Bundle-SymbolicName", "lab",
                "Service-Component", "model.xml",
                "Import-Package", "dev.quadrille.api,dev.quadrille.api.model" + moreImports);
    }

    private static Map<String, byte[]> modelEntries(int ranking) throws IOException {
        Map<String, byte[]> entries = classFile(Scaling.class);
        entries.put("model.xml", """
            <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="scaling">
              <implementation class="dev.quadrille.distribution.Scaling"/>
              <property name="service.ranking" type="Integer" value="%d"/>
              <service><provide interface="dev.quadrille.api.model.ForwardModel"/></service>
            </scr:component>
            """.formatted(ranking).getBytes(UTF_8));
        return entries;
    }

    private static Map<String, byte[]> libraryEntries(double factor) throws IOException {
        Map<String, byte[]> entries = classFile(Factor.class);
        entries.put(
                LIBRARY.replace('.', '/') + "/factor.txt",
                Double.toString(factor).getBytes(UTF_8));
        return entries;
    }

    private static Map<String, byte[]> classFile(Class<?> type) throws IOException {
        String name = type.getName().replace('.', '/') + ".class";
        try (InputStream code = type.getResourceAsStream("/" + name)) {
            return new LinkedHashMap<>(Map.of(name, code.readAllBytes()));
        }
    }

    private static byte[] jar(Map<String, String> headers, Map<String, byte[]> entries) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Bundle-ManifestVersion", "2");
        headers.forEach(manifest.getMainAttributes()::putValue);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream out = new JarOutputStream(bytes, manifest)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
