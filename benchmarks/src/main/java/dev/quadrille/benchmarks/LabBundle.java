package dev.quadrille.benchmarks;

import dev.quadrille.api.model.ForwardModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes a lab's bundle of a model that is one class. */
final class LabBundle {
    private LabBundle() {}

    /** Writes it into the folder, which is made if need be, and gives that folder. */
    static Path pack(Class<? extends ForwardModel> model, Path folder) throws IOException {
        String name = model.getName();
        Map<String, String> texts = Map.of(
                "META-INF/MANIFEST.MF",
                """
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: lab
                Service-Component: model.xml
                Import-Package: dev.quadrille.api,dev.quadrille.api.model
                """,
                "model.xml",
                "<component name='model'><implementation class='" + name + "'/><service><provide interface='"
                        + ForwardModel.class.getName() + "'/></service></component>");
        Path jar = Files.createDirectories(folder).resolve("lab.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
                InputStream code = model.getResourceAsStream(model.getSimpleName() + ".class")) {
            for (Map.Entry<String, String> text : texts.entrySet()) {
                out.putNextEntry(new ZipEntry(text.getKey()));
                out.write(text.getValue().getBytes(StandardCharsets.UTF_8));
            }
            out.putNextEntry(new ZipEntry(name.replace('.', '/') + ".class"));
            Objects.requireNonNull(code).transferTo(out);
        }
        return folder;
    }
}
