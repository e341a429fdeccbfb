package dev.quadrille.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContentsTest {
    private static Installation quadrille;

    @BeforeAll
    static void unpack(@TempDir Path folder) throws Exception {
        quadrille = Installation.in(folder);
    }

    private static List<String> entries(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }

    @Test
    void allForeignCodeHasItsLicence() throws IOException {
        List<String[]> rows = Files.readAllLines(quadrille.home().resolve("licenses/README.md")).stream()
                .filter(line -> line.startsWith("|") && line.contains("`"))
                .map(line -> line.split("`", -1))
                .toList();
        Set<String> code = new TreeSet<>();
        for (Path jar : quadrille.files("", ".jar")) {
            if (!jar.toString().endsWith("-javadoc.jar")) {
                entries(jar).stream()
                        .filter(name -> name.matches(".*(?<!module-info)\\.class|.*\\.min\\.js|.*/mvnw"))
                        .filter(name -> !name.matches("dev/quadrille/.*\\.class"))
                        .forEach(name ->
                                code.add(name.replaceAll("/[^/]*\\.class$", "").replace('/', '.')));
            }
        }
        assertThat(code.stream().filter(name -> rows.stream().noneMatch(row -> name.contains(row[1]))))
                .as("code that licenses/README.md does not list")
                .isEmpty();
        for (String[] row : rows) {
            assertThat(code).as("the code of %s", row[0]).anyMatch(name -> name.contains(row[1]));
            String[] text = row[3].split("!", -1);
            Path file = quadrille.home().resolve(text[0]);
            assertThat(file).isNotEmptyFile();
            if (text.length > 1) {
                assertThat(entries(file)).contains(text[1]);
            }
        }
    }

    @Test
    void theIndexHasEachBundleAsItIs() throws Exception {
        String index = Files.readString(quadrille.home().resolve("index.xml"));
        List<Path> bundles = new ArrayList<>(quadrille.files("bundles", ".jar"));
        bundles.add(quadrille.home().resolve("lib/framework-api.jar"));
        for (Path bundle : bundles) {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(bundle));
            assertThat(index)
                    .contains('"' + quadrille.home().relativize(bundle).toString() + '"')
                    .containsIgnoringCase(HexFormat.of().formatHex(digest));
        }
    }

    @Test
    void ourArtifactsComeWithSourcesAndJavadoc() throws IOException {
        List<Path> poms = quadrille.files("repository", ".pom").stream()
                .filter(pom -> pom.getFileName().toString().matches("(framework|numerics|plugin)-.*"))
                .toList();
        assertThat(poms).hasSizeGreaterThan(10);
        for (Path pom : poms) {
            for (String ending : List.of(".jar", "-sources.jar", "-javadoc.jar")) {
                assertThat(Path.of(pom.toString().replaceAll("\\.pom$", ending)))
                        .isNotEmptyFile();
            }
        }
        assertThat(quadrille.home().resolve("docs/api/dev/quadrille/api/model/ForwardModel.html"))
                .isNotEmptyFile();
    }

    @Test
    void theZipHoldsTheSameFiles() throws IOException {
        String name = "quadrille-" + Installation.VERSION;
        assertThat(entries(Installation.TARGET.resolve(name + ".zip")))
                .containsExactlyInAnyOrderElementsOf(quadrille.files("", "").stream()
                        .map(file -> name + "/" + quadrille.home().relativize(file))
                        .toList());
    }
}
