package dev.quadrille.benchmarks;

import dev.quadrille.api.Setting;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A simulator that waits a second, and has a parameter for each probe, which is also its output. */
public final class WaitingModel implements ForwardModel {
    @Override
    public String type() {
        return "waiting";
    }

    @Override
    public String summary() {
        return "Waits a second.";
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of();
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        return Simulator.of(Parameter.numbered(setup.probes().size()), point -> {
            try {
                Thread.sleep(1000);
            } catch (InterruptedException e) {
                throw new SolveException("it was interrupted", e);
            }
            return point.clone();
        });
    }

    /** Writes it as a lab's bundle. */
    static void pack(Path jar) throws IOException {
        String name = WaitingModel.class.getName();
        Map<String, String> texts = Map.of(
                "META-INF/MANIFEST.MF",
                """
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: waiting
                Service-Component: waiting.xml
                Import-Package: dev.quadrille.api,dev.quadrille.api.model
                """,
                "waiting.xml",
                "<component name='waiting'><implementation class='" + name + "'/><service><provide interface='"
                        + ForwardModel.class.getName() + "'/></service></component>");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
                InputStream code = WaitingModel.class.getResourceAsStream("WaitingModel.class")) {
            for (Map.Entry<String, String> text : texts.entrySet()) {
                out.putNextEntry(new ZipEntry(text.getKey()));
                out.write(text.getValue().getBytes(StandardCharsets.UTF_8));
            }
            out.putNextEntry(new ZipEntry(name.replace('.', '/') + ".class"));
            Objects.requireNonNull(code).transferTo(out);
        }
    }
}
