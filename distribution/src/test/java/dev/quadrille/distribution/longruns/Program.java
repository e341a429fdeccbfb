package dev.quadrille.distribution.longruns;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code quadrille run} on a {@link Lab}'s study, in a process of its own. Closing it ends what is left of it. */
final class Program implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 600;
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final Pattern TIME = Pattern.compile("\"seconds\": .*");

    /** A solve that the model has finished. */
    record Solve(long process, long millis, String point) {}

    private final Path out;
    private final Path log;
    private final Path errors;
    private final Process process;

    /** @param main the words from {@code java}'s options up to {@code run} */
    Program(List<String> main, Lab lab, String result, int millis, List<String> options) throws IOException {
        out = lab.folder().resolve(result);
        log = Files.createTempFile(lab.folder(), "solves", ".txt");
        errors = Files.createTempFile(lab.folder(), "errors", ".txt");
        List<String> line = new ArrayList<>(List.of(JAVA, "@../launcher/jvm.options", "-XX:TieredStopAtLevel=1"));
        line.addAll(main);
        line.addAll(List.of("run", lab.study().toString(), "--out", out.toString(), "--json"));
        line.addAll(List.of("--bundles", lab.folder().resolve("bundles").toString()));
        line.addAll(options);
        ProcessBuilder builder = new ProcessBuilder(line)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(errors.toFile());
        builder.environment()
                .putAll(Map.of(
                        "WAITING_MILLIS", String.valueOf(millis),
                        "WAITING_LOG", log.toString(),
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_HOME",
                                Path.of("../launcher-spark/target/home")
                                        .toAbsolutePath()
                                        .toString()));
        process = builder.start();
    }

    static Program local(Lab lab, String result, int millis, String... options) throws IOException {
        return new Program(
                List.of(
                        "-Djava.io.tmpdir=" + lab.folder().resolve("temporary"),
                        "-Dquadrille.bundles=target/bundles",
                        "-jar",
                        "../launcher/target/launcher.jar"),
                lab,
                result,
                millis,
                List.of(options));
    }

    Process process() {
        return process;
    }

    List<Solve> solves() throws IOException {
        String text = Files.readString(log);
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(line -> line.split(";", 3))
                .map(parts -> new Solve(Long.parseLong(parts[0]), Long.parseLong(parts[1]), parts[2]))
                .toList();
    }

    void awaitSolves(int count) throws IOException, InterruptedException {
        while (solves().size() < count) {
            assertThat(process.waitFor(50, TimeUnit.MILLISECONDS))
                    .as("it ended early: %s", errors())
                    .isFalse();
        }
    }

    String errors() throws IOException {
        return Files.readString(errors);
    }

    int status() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .as("it ends")
                .isTrue();
        return process.exitValue();
    }

    /** The result without its time, and then the tables. */
    String result(int status) throws IOException, InterruptedException {
        assertThat(status()).as(errors()).isEqualTo(status);
        StringBuilder all = new StringBuilder(
                TIME.matcher(Files.readString(out.resolve("result.json"))).replaceAll(""));
        try (Stream<Path> files = Files.list(out)) {
            for (Path table : files.filter(file -> file.toString().endsWith(".csv"))
                    .sorted()
                    .toList()) {
                all.append(Files.readString(table));
            }
        }
        return all.toString();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
