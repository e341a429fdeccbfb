package dev.quadrille.benchmarks;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** What large tables and the report cost, through the whole command. */
public final class FilesBenchmark {
    private static final Path WORK = Path.of("benchmarks/target/files");
    private static final Path BUNDLES = Path.of("distribution/target/bundles");
    private static final int REPEATS = 15;

    private FilesBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Files.createDirectories(WORK);
        quadrille("", "list");
        for (int rows = 10_000; rows <= 1_000_000; rows *= 10) {
            String data = "data.file=" + table(rows).toAbsolutePath();
            System.out.printf(
                    "solve with %,9d rows, in a heap of 256 MB: %.2f s%n",
                    rows, quadrille("-Xmx256m", "solve", "examples/curve-fit.toml", "--set", data));
        }
        List<String> options = List.of(bundles("with", true), bundles("without", false));
        double[] seconds = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        for (int i = 0; i < 2 * REPEATS; i++) {
            seconds[i % 2] = Math.min(
                    seconds[i % 2],
                    quadrille(
                            options.get(i % 2),
                            "run",
                            "examples/parabolic.toml",
                            "--out",
                            WORK.resolve("out").toString(),
                            "--overwrite"));
        }
        System.out.printf(
                "the report adds %.0f ms to the main job's %.0f ms%n",
                1e3 * (seconds[0] - seconds[1]), 1e3 * seconds[1]);
    }

    private static Path table(int rows) throws IOException {
        Path file = WORK.resolve("data.csv");
        RandomGenerator random = new SplittableRandom(1);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("t,value\n");
            for (int i = 0; i < rows; i++) {
                double t = 5.0 * i / rows;
                out.write(t + "," + (2 * Math.exp(-t / 2) + 0.2 * random.nextGaussian()) + "\n");
            }
        }
        return file;
    }

    /** The option that has a run use a copy of the bundles. */
    private static String bundles(String name, boolean withReport) throws IOException {
        Path folder = Files.createTempDirectory(WORK, name);
        try (Stream<Path> jars = Files.list(BUNDLES)) {
            for (Path jar : jars.filter(one -> withReport || !one.endsWith("plugin-report.jar"))
                    .toList()) {
                Files.copy(jar, folder.resolve(jar.getFileName()));
            }
        }
        return "-Dquadrille.bundles=" + folder;
    }

    /** The seconds of one command. The options for Java come after the script's own. */
    private static double quadrille(String options, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(Stream.concat(Stream.of("./quadrille"), Stream.of(arguments))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(WORK.resolve("log").toFile());
        command.environment().put("_JAVA_OPTIONS", options);
        long start = System.nanoTime();
        if (command.start().waitFor() != 0) {
            throw new IOException("the command failed; see " + WORK.resolve("log"));
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
