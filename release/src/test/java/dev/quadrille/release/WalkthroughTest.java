package dev.quadrille.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands in the manual and in the examples' comments, each page in one shell and a folder of its own. */
class WalkthroughTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static Installation quadrille;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack(@TempDir Path shared) throws Exception {
        quadrille = Installation.in(shared);
    }

    private static List<Walkthrough> pages() throws IOException {
        List<Walkthrough> pages = new ArrayList<>(List.of(Walkthrough.of(ROOT.resolve("README.md"))));
        for (String place : List.of("docs", "examples")) {
            for (File file : ROOT.resolve(place).toFile().listFiles((_, name) -> name.matches(".*\\.(md|toml)"))) {
                pages.add(Walkthrough.of(file.toPath()));
            }
        }
        return pages;
    }

    static Stream<Walkthrough> quickPages() throws IOException {
        return pages().stream().filter(page -> !page.quick().isBlank());
    }

    static Stream<Walkthrough> slowPages() throws IOException {
        return pages().stream().filter(page -> !page.slow().isBlank());
    }

    /** So that a slip in a mark, or the removal of a test, leaves no block unchecked. */
    @Test
    void eachMarkIsKnownOrNamesATest() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT)) {
            List<String> tests = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith("Test.java"))
                    .toList();
            assertThat(pages().stream()
                            .flatMap(page -> page.blocks().stream())
                            .flatMap(block -> block.marks().stream()))
                    .allMatch(mark ->
                            mark.matches("long|cluster|network|fragment|file=.+") || tests.contains(mark + ".java"));
        }
    }

    /** The folder looks like a checkout, but its program is the archive's. */
    @ParameterizedTest
    @MethodSource("quickPages")
    void theQuickCommandsWork(Walkthrough page) throws Exception {
        List<Path> links = new ArrayList<>();
        for (Path target : List.of(
                quadrille.home().resolve("bin/quadrille"),
                quadrille.home().resolve("examples"),
                ROOT.resolve("release"))) {
            links.add(Files.createSymbolicLink(folder.resolve(target.getFileName()), target));
        }
        type(page.quick(), folder);
        // JUnit would warn of each link that leaves the folder.
        for (Path link : links) {
            Files.delete(link);
        }
    }

    /** These need the sources, and some rewrite them, so each page gets a clone of the last commit. */
    @ParameterizedTest
    @MethodSource("slowPages")
    @EnabledIfSystemProperty(named = "long", matches = "true")
    void theLongCommandsWork(Walkthrough page) throws Exception {
        new Program(folder, "git", "clone", ROOT.toUri(), "clone").run().done();
        type(page.slow(), folder.resolve("clone"));
    }

    private void type(String script, Path place) throws Exception {
        String path = String.join(
                File.pathSeparator,
                folder.resolve(".local/bin").toString(),
                Path.of(System.getProperty("java.home"), "bin").toString(),
                System.getenv("PATH"));
        quadrille
                .forUser(new Program(place, "bash", "-exo", "pipefail", "-c", script))
                .with("HOME", folder)
                .with("MAVEN_USER_HOME", Path.of(System.getProperty("user.home"), ".m2"))
                .with("PATH", path)
                .with("Q", quadrille.home())
                .run()
                .done();
    }
}
