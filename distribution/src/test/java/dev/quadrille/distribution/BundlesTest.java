package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundlesTest {
    @TempDir
    Path folder;

    private Path lab;
    private Path jar;

    @BeforeEach
    void makeFolder() throws IOException {
        lab = Files.createDirectory(folder.resolve("a lab's 100% + more"));
        jar = lab.resolve("lab.jar");
    }

    private void pack(int ranking, String moreImports) throws IOException {
        Files.write(jar, LabJar.model(ranking, 2, moreImports));
    }

    private Outcome run() throws IOException {
        Path study = Files.writeString(folder.resolve("study.toml"), """
            model.type = "formula"
            prior.type = "gaussian"
            data = { noise = 1, rows = [{ value = 1 }] }
            """);
        return Outcome.of("run", study, "--json", "--bundles", lab, "--out", folder.resolve("result"));
    }

    @Test
    void aLabsBundleWithAHigherRankingWins() throws IOException {
        pack(1, "");
        assertThat(run().number("mean")).isCloseTo(0.4, within(1e-3));
    }

    @Test
    void aTieIsRefused() throws IOException {
        pack(0, "");
        run().assertFailed(2, "Scaling", "service.ranking");
    }

    @Test
    void aJarThatCannotStartSaysWhy() throws IOException {
        run().assertFailed(2, "holds no jar");
        pack(1, ",org.example.absent");
        run().assertFailed(2, "lab.jar", "needs the package org.example.absent");
        Files.write(jar, Arrays.copyOf(Files.readAllBytes(jar), 500));
        run().assertFailed(2, "lab.jar is damaged");
        try (JarOutputStream plain = new JarOutputStream(Files.newOutputStream(jar), new java.util.jar.Manifest())) {
            plain.putNextEntry(new JarEntry("data.txt"));
        }
        run().assertFailed(2, "lab.jar is not an OSGi bundle");
    }

    @Test
    void eachTypeGoesWithExactlyOnePluginsJar() throws IOException {
        List<Path> jars;
        try (Stream<Path> files = Files.list(Outcome.BUNDLES)) {
            jars = files.toList();
        }
        for (Path one : jars) {
            Files.copy(one, lab.resolve(one.getFileName()));
        }
        List<String> all = types();
        List<String> gone = new ArrayList<>();
        for (Path one : jars) {
            Path copy = lab.resolve(one.getFileName());
            if (one.getFileName().toString().startsWith("plugin-")) {
                Files.delete(copy);
                List<String> left = types();
                assertThat(left).as("without %s", one).isNotEmpty();
                all.stream().filter(type -> !left.contains(type)).forEach(gone::add);
                Files.copy(one, copy);
            }
        }
        assertThat(gone).containsExactlyInAnyOrderElementsOf(all);
    }

    private List<String> types() {
        return Outcome.withBundles(lab, "list")
                .out()
                .lines()
                .filter(line -> line.matches(" {2}\\S.*"))
                // Where a line wraps depends on the longest name, so only its first words count.
                .map(line -> line.replaceAll(" +", " ").replaceFirst("^((?: \\S+){4}).*", "$1"))
                .toList();
    }
}
