package dev.quadrille.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** A Karaf that boots Quadrille's feature and then the example. It opens no port, and fetches nothing. */
final class Karaf {
    private Karaf() {}

    static Program in(Path folder, Installation quadrille, List<String> options)
            throws IOException, InterruptedException {
        Path home = Files.createDirectory(folder.resolve("karaf"));
        new Program(
                        home,
                        "tar",
                        "-xzf",
                        Installation.TARGET.resolve("hosts/apache-karaf.tar.gz"),
                        "--strip-components=1")
                .run()
                .done();
        // Karaf finds no repository whose path has an accent.
        Path repository = Files.createSymbolicLink(
                home.resolve("quadrille"), quadrille.home().resolve("repository"));
        Path example = Files.writeString(folder.resolve("karaf/example.xml"), """
            <features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="example">
              <repository>mvn:dev.quadrille/distribution/%s/xml/features</repository>
              <feature name="example"><bundle>%s</bundle></feature>
            </features>
            """.formatted(
                Installation.VERSION,
                quadrille.home().resolve("examples/embedding/example.jar").toUri()));
        append(home.resolve("etc/org.apache.karaf.features.cfg"), """
            featuresRepositories = mvn:org.apache.karaf.features/standard/4.4.10/xml/features, \\
                mvn:org.apache.karaf.features/framework/4.4.10/xml/features, %s
            featuresBoot = (framework, feature, shell), (quadrille-shell), example
            """.formatted(example.toUri()));
        append(home.resolve("etc/org.ops4j.pax.url.mvn.cfg"), """
            org.ops4j.pax.url.mvn.localRepository = %s
            org.ops4j.pax.url.mvn.repositories = %s@id=quadrille@snapshots, %s@id=libraries
            """.formatted(
                        home.resolve("data/repository"),
                        repository.toUri(),
                        Path.of(System.getProperty("maven.repository")).toUri()));
        append(
                home.resolve("etc/org.apache.felix.eventadmin.impl.EventAdmin.cfg"),
                "org.apache.felix.eventadmin.AddSubject = false\n");
        append(home.resolve("etc/custom.properties"), "karaf.shutdown.port = -1\n");
        if (options.contains(HostsTest.VECTOR_API)) {
            Path config = home.resolve("etc/config.properties");
            Files.writeString(
                    config,
                    Files.readString(config).replaceFirst("system.packages.extra *=", "$0 jdk.incubator.vector,"));
        }
        // Karaf's script allows a security manager, for which Java 25 refuses to start.
        return new Program(home, home.resolve("bin/karaf"), "server")
                .with("EXTRA_JAVA_OPTS", "-Djava.security.manager=disallow " + String.join(" ", options));
    }

    /** Of two lines with one key, the last counts. */
    private static void append(Path file, String lines) throws IOException {
        Files.writeString(file, "\n" + lines, StandardOpenOption.APPEND);
    }
}
