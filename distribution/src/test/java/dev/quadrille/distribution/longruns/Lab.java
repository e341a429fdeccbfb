package dev.quadrille.distribution.longruns;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** A folder with a bundle of {@link Waiting}, and a study whose files lie beside its own folder. */
record Lab(Path folder) {
    static Lab in(Path parent) throws IOException {
        Lab lab = new Lab(Files.createDirectory(parent.resolve("a lab, 100% #1")));
        for (String name : List.of("bundles", "inputs", "studies", "temporary")) {
            Files.createDirectory(lab.folder.resolve(name));
        }
        Files.writeString(lab.folder.resolve("inputs/slope.txt"), "0.5");
        Files.writeString(lab.folder.resolve("inputs/data.csv"), "x,value\n1,1.2\n2,1.3\n");
        Files.writeString(lab.study(), """
            model = { type = "waiting", slope = "../inputs/slope.txt" }
            prior.type = "uniform"
            data = { noise = 0.3, file = "../inputs/data.csv" }
            predict.rows = [{ x = 3 }]
            """);
        lab.pack("first");
        return lab;
    }

    Path study() {
        return folder.resolve("studies/study.toml");
    }

    /** Each revision has the same name and version. */
    void pack(String revision) throws IOException {
        String classFile = Waiting.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(folder.resolve("bundles/lab.jar")));
                InputStream code = Waiting.class.getResourceAsStream("/" + classFile)) {
            out.putNextEntry(new JarEntry("META-INF/MANIFEST.MF"));
            out.write("""
                Manifest-Version: 1.0
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: lab
                Service-Component: model.xml
                Import-Package: dev.quadrille.api,dev.quadrille.api.model
                """.getBytes(StandardCharsets.UTF_8));
            out.putNextEntry(new JarEntry("model.xml"));
            out.write("""
                <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="%s">
                  <implementation class="%s"/>
                  <service><provide interface="dev.quadrille.api.model.ForwardModel"/></service>
                </scr:component>
                """.formatted(revision, Waiting.class.getName()).getBytes(StandardCharsets.UTF_8));
            out.putNextEntry(new JarEntry(classFile));
            code.transferTo(out);
        }
    }
}
