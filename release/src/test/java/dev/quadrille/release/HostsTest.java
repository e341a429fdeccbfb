package dev.quadrille.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The example runs a study of each model from the archive's jars, and gets the bits that the command line gets. */
class HostsTest {
    static final String VECTOR_API = "--add-modules=jdk.incubator.vector";
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final Path STUDIES = Installation.TARGET.resolve("test-classes/studies");

    enum Host {
        CLASS_PATH,
        MODULE_PATH,
        FELIX,
        EQUINOX,
        KARAF
    }

    private static Installation quadrille;
    private static List<String> expected;
    private static Process server;

    @TempDir
    Path folder;

    @BeforeAll
    static void runByCommand(@TempDir Path shared) throws Exception {
        quadrille = Installation.in(shared);
        writeCorrelatedData(400);
        serveAModel();
        expected = new ArrayList<>();
        for (Path study : studies()) {
            String json = quadrille.quadrille("run", study, "--json").run().done();
            expected.add(study.getFileName().toString().replace(".toml", ": converged true, logZ ")
                    + Double.valueOf(matches("\"logZ\": ([^,]+)", json).getFirst()));
        }
    }

    private static void serveAModel() throws IOException {
        server = quadrille
                .quadrille("serve", STUDIES.resolve("parabolic.toml"), "--port", 0)
                .start();
        String url = matches("(http://127[\\d.:]+\\d)", server.inputReader().readLine())
                .getFirst();
        Files.writeString(STUDIES.resolve("um-bridge.toml"), """
            model = { type = "um-bridge", url = "%s" }
            prior.type = "uniform"
            data = { noise = 1, rows = [{ output = 1, value = 2.1 }] }
            """.formatted(url));
    }

    @AfterAll
    static void stopServer() {
        server.destroy();
    }

    private static void writeCorrelatedData(int rows) throws IOException {
        Files.writeString(STUDIES.resolve("line.csv"), "t,value\n" + "1,0.5\n".repeat(rows));
        Files.write(
                STUDIES.resolve("covariance.csv"),
                IntStream.range(0, rows)
                        .mapToObj(i -> "0.5,".repeat(i) + "1.5" + ",0.5".repeat(rows - 1 - i))
                        .toList());
    }

    private static List<Path> studies() throws IOException {
        try (Stream<Path> files = Files.list(STUDIES)) {
            return files.filter(file -> file.toString().endsWith(".toml")).toList();
        }
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void eachModelHasAStudy() throws Exception {
        String models = quadrille.quadrille("list").run().done().split("\n\n", -1)[0];
        assertThat(matches("(?m)^  (\\S+)", models))
                .isNotEmpty()
                .allSatisfy(type -> assertThat(STUDIES.resolve(type + ".toml")).exists());
    }

    static Stream<Arguments> hosts() {
        return Stream.of(Host.values()).flatMap(host -> Stream.of(Arguments.of(host, true), Arguments.of(host, false)));
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void aHostRunsEveryModelAndIsLeftAsItWas(Host host, boolean vectors) throws Exception {
        Path loaded = folder.resolve("classes.log");
        List<String> options = new ArrayList<>(List.of(
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=" + (host == Host.MODULE_PATH ? "org.xerial.sqlitejdbc" : "ALL-UNNAMED"),
                "-Dstudies=" + STUDIES,
                "-Dorg.slf4j.simpleLogger.log.org.sbml=off",
                "-Xlog:class+load:file=" + loaded));
        if (vectors) {
            options.add(VECTOR_API);
        }
        Program.Outcome outcome = program(host, options).run();

        List<String> lines = new ArrayList<>(outcome.done().lines().toList());
        assertThat(lines.removeFirst()).as("%s", outcome).startsWith("cancelled after ");
        String inCode = matches("(study: converged true.*)", outcome.out()).getFirst();
        assertThat(Double.parseDouble(inCode.replaceAll(".* ", ""))).isCloseTo(-0.1 - Math.log(5) / 2, within(1e-8));
        lines.remove(inCode);
        assertThat(lines).as(outcome.err().replace("%", "%%")).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(outcome.err().lines().filter(line -> !line.startsWith("WARNING: ")))
                .isEmpty();
        assertThat(Files.readString(loaded).contains(" jdk.incubator.vector.DoubleVector "))
                .isEqualTo(vectors);
        assertThat(folder.toFile().list()).isSubsetOf("classes.log", "osgi-cache", "karaf", "results");
        Path results = folder.resolve(host == Host.KARAF ? "karaf/results" : "results");
        assertThat(results.toFile().listFiles())
                .hasSize(expected.size() + 1)
                .allSatisfy(result -> assertThat(result.list()).contains("result.json", "report.html"));
    }

    private Program program(Host host, List<String> options) throws Exception {
        Path home = quadrille.home();
        Path example = home.resolve("examples/embedding/example.jar");
        Path api = home.resolve("lib/framework-api.jar");
        String own = path(example, home.resolve("lib/slf4j-api.jar"), home.resolve("lib/slf4j-simple.jar"));
        String watched = path(own, Installation.TARGET.resolve("test-classes"));
        List<Object> inFramework =
                new ArrayList<>(List.of(Watchful.class.getName(), "dev.quadrille.example.FrameworkMain", api));
        inFramework.addAll(quadrille.files("bundles", ".jar"));
        inFramework.add(example);
        String main = "dev.quadrille.example.PlainMain";
        return switch (host) {
            case CLASS_PATH ->
                new Program(
                        folder,
                        JAVA,
                        options,
                        "-cp",
                        path(watched, api, home.resolve("bundles/*")),
                        Watchful.class.getName(),
                        main);
            case MODULE_PATH ->
                new Program(
                        folder,
                        JAVA,
                        options,
                        "-p",
                        path(own, api, home.resolve("bundles")),
                        "-m",
                        "dev.quadrille.example.embedding/" + main);
            case FELIX ->
                new Program(
                        folder,
                        JAVA,
                        options,
                        "-cp",
                        path(watched, home.resolve("lib/org.apache.felix.framework.jar")),
                        inFramework);
            case EQUINOX ->
                new Program(
                        folder,
                        JAVA,
                        options,
                        "-cp",
                        path(watched, Installation.TARGET.resolve("hosts/org.eclipse.osgi.jar")),
                        inFramework);
            case KARAF -> Karaf.in(folder, quadrille, options);
        };
    }

    private static String path(Object... entries) {
        return Stream.of(entries).map(Object::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
