package dev.quadrille.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** bin/quadrille, as a user has it. */
class ScriptTest {
    private static Installation quadrille;
    private static List<Path> unpacked;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack(@TempDir Path shared) throws Exception {
        quadrille = Installation.in(shared);
        unpacked = quadrille.files("", "");
    }

    /** Permissions would not stop a test that runs as root. */
    @AfterAll
    static void nothingWasWrittenThere() throws IOException {
        assertThat(quadrille.files("", "")).isEqualTo(unpacked);
    }

    private static Path example(String name) {
        return quadrille.home().resolve("examples").resolve(name);
    }

    static Stream<String> examples() {
        return Stream.of(example("").toFile().list()).filter(name -> name.endsWith(".toml"));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void runsEachExample(String name) throws Exception {
        assertThat(quadrille
                        .quadrille("run", example(name), "--json", "--out", folder)
                        .run()
                        .done())
                .contains("\"status\": \"converged\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"C", "POSIX", "xx_YY.UTF-8"})
    void opensNamesWithAccentsInAnyLocale(String locale) throws Exception {
        Path out = folder.resolve("résultat");
        quadrille
                .quadrille("run", example("curve-fit.toml"), "--out", out)
                .with("LC_ALL", locale)
                .run()
                .done();
        assertThat(out.resolve("result.json")).isNotEmptyFile();
    }

    @Test
    void startsFromTheAheadOfTimeCache() throws Exception {
        Path log = folder.resolve("classes.log");
        quadrille
                .quadrille("solve", example("parabolic.toml"))
                .with("QUADRILLE_OPTS", "-Xlog:class+load:file=" + log)
                .run()
                .done();
        assertThat(Files.readString(log))
                .contains("org.apache.felix.framework.Felix source: shared objects file")
                .contains("dev.quadrille.engine.Engine source: shared objects file");
    }

    @Test
    void aChangedJarGetsANewCacheEvenWithTheSameSizeAndTime() throws Exception {
        Installation other = Installation.in(folder);
        Installation caches = new Installation(other.user(), other.user());
        other.quadrille("list").run().done();
        List<Path> before = caches.files("cache", ".aot");
        assertThat(before).hasSize(1);

        Path jar = other.home().resolve("bundles/plugin-priors.jar");
        FileTime time = Files.getLastModifiedTime(jar);
        byte[] content = Files.readAllBytes(jar);
        content[10] ^= 1; // the first entry's time of day
        assertThat(jar.toFile().setWritable(true)).isTrue();
        Files.setLastModifiedTime(Files.write(jar, content), time);

        other.quadrille("list").run().done();
        assertThat(caches.files("cache", ".aot")).hasSize(1).isNotEqualTo(before);
    }

    /** A command takes the standard bundles from the class path, and the shell does not. */
    @Test
    void theShellResumesWhatACommandBegan() throws Exception {
        Files.createSymbolicLink(folder.resolve("examples"), example(""));
        String run =
                "run examples/plate.toml --out fit --set estimator.type=qmc --set estimator.tolerance=1e-9 --set estimator.max-time=3";
        Path program = quadrille.home().resolve("bin/quadrille");
        quadrille.forUser(new Program(folder, program, List.of(run.split(" ")))).run();
        assertThat(quadrille
                        .forUser(new Program(folder, program, "shell"))
                        .run(run + " --resume")
                        .err())
                .contains("solves came from the journal");
    }

    @Test
    void needsNoCompilerNoCacheAndNoPlaceOfItsOwn() throws Exception {
        Path runtime = folder.resolve("a runtime");
        new Program(
                        folder,
                        Path.of(System.getProperty("java.home"), "bin", "jlink"),
                        "--add-modules",
                        "java.se,jdk.unsupported,jdk.incubator.vector",
                        "--output",
                        runtime)
                .run()
                .done();
        Path link = Files.createSymbolicLink(
                folder.resolve("link"), quadrille.home().resolve("bin/quadrille"));
        Program.Outcome outcome = new Program(folder, link, "run", example("curve-fit.toml"))
                .with("JAVA_HOME", runtime)
                .with("XDG_CACHE_HOME", "/dev/null")
                .run();
        assertThat(outcome.done()).startsWith("Converged");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void aLabsModelIsBuiltAndDeployed() throws Exception {
        quadrille.quadrille("new-model", "decay").run().done();
        Path project = quadrille.user().resolve("decay");
        new Program(project, project.resolve("mvnw"), "-q", "package").run().done();
        Path deploy = Files.createDirectories(quadrille.user().resolve("data/quadrille/deploy"));
        try (Stream<Path> built = Files.list(project.resolve("target"))) {
            Files.copy(
                    built.filter(file -> file.toString().endsWith(".jar"))
                            .findAny()
                            .orElseThrow(),
                    deploy.resolve("decay.jar"));
        }
        assertThat(quadrille
                        .quadrille("run", project.resolve("study.toml"))
                        .run()
                        .done())
                .startsWith("Converged");
    }

    @Test
    void theShellRunsAScript() throws Exception {
        Files.copy(example("curve-fit.toml"), folder.resolve("fit.toml"));
        Program shell = quadrille.forUser(new Program(folder, quadrille.home().resolve("bin/quadrille"), "shell"));
        assertThat(shell.run("load fit.toml\nrun\n").done()).contains("Converged");
    }

    @Test
    void solvesOnTheUsersSpark() throws Exception {
        assumeTrue(Files.isDirectory(quadrille.home().resolve("spark")), "the profile spark is off");
        Files.writeString(folder.resolve("spark-defaults.conf"), """
            spark.driver.host 127.0.0.1
            spark.driver.bindAddress 127.0.0.1
            spark.ui.enabled false
            """);
        Program run = quadrille
                .quadrille("run", example("curve-fit.toml"), "--spark", "local[2]")
                .with("SPARK_HOME", Path.of("../launcher-spark/target/home").toAbsolutePath())
                .with("SPARK_CONF_DIR", folder)
                .with("SPARK_LOCAL_IP", "127.0.0.1");
        assertThat(run.run().done()).startsWith("Converged");
    }

    @ParameterizedTest
    @CsvSource({"sim, simulate", "run x --thr, --threads", "describe helm, helmholtz"})
    void bashCompletes(String line, String word) throws Exception {
        String script = ". \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); _quadrille; echo \"${COMPREPLY[@]}\"";
        Path home = quadrille.home();
        Program bash = new Program(
                folder,
                "bash",
                "-c",
                script,
                home.resolve("completion/quadrille.bash"),
                home.resolve("bin/quadrille"),
                List.of(line.split(" ", -1)));
        assertThat(quadrille.forUser(bash).run().done()).isEqualTo(word + "\n");
    }
}
