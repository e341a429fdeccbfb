package dev.quadrille.newmodel;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;

/** The files of a lab's Maven project. */
final class Project {
    private static final List<String> LIBRARIES = List.of("framework-api", "framework-testkit");

    private final Names names;
    private final Path folder;

    /** It follows from the jars' bytes, so no copy that Maven has cached can pass for them. */
    private final String version;

    Project(Names names, Path folder) throws IOException {
        this.names = names;
        this.folder = folder;
        CRC32 checksum = new CRC32();
        for (String library : LIBRARIES) {
            checksum.update(carried(library + ".jar"));
        }
        version = "1-" + Long.toHexString(checksum.getValue());
    }

    String modelFile() {
        return "src/main/java/" + names.packageFolder() + "/" + names.className() + ".java";
    }

    void write() throws IOException {
        for (String file : List.of("pom.xml", "study.toml", "README.md")) {
            fillIn(file, file);
        }
        fillIn("Model.txt", modelFile());
        fillIn("ModelTest.txt", "src/test/java/" + names.packageFolder() + "/" + names.className() + "Test.java");
        write(".gitignore", "/target/\n/results/\n");

        write("mvnw", carried("mvnw")).toFile().setExecutable(true, false);
        write("mvnw.cmd", carried("mvnw.cmd"));
        write(".mvn/wrapper/maven-wrapper.properties", carried("maven-wrapper.properties"));

        // Maven reads such a repository in place, with no copy in the user's own.
        write(".mvn/maven.config", "-Dmaven.repo.local.tail=${session.rootDirectory}/lib\n");
        for (String library : LIBRARIES) {
            String stem = "lib/dev/quadrille/%1$s/%2$s/%1$s-%2$s".formatted(library, version);
            write(stem + ".jar", carried(library + ".jar"));
            write(stem + ".pom", """
                    <project>
                      <modelVersion>4.0.0</modelVersion>
                      <groupId>dev.quadrille</groupId>
                      <artifactId>%s</artifactId>
                      <version>%s</version>
                    </project>
                    """.formatted(library, version));
        }
    }

    private void fillIn(String template, String file) throws IOException {
        write(
                file,
                new String(carried(template), StandardCharsets.UTF_8)
                        .replace("__VERSION__", version)
                        .replace("__PACKAGE__", names.packageName())
                        .replace("__FOLDER__", names.packageFolder())
                        .replace("__CLASS__", names.className())
                        .replace("__TYPE__", names.type()));
    }

    private void write(String file, String text) throws IOException {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    private Path write(String file, byte[] bytes) throws IOException {
        Path target = folder.resolve(file);
        Files.createDirectories(target.getParent());
        return Files.write(target, bytes, StandardOpenOption.CREATE_NEW);
    }

    private static byte[] carried(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Project.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        }
    }
}
