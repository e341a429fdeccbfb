package dev.quadrille.benchmarks;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** What large tables and the report cost, through the whole command. */
public final class FilesBenchmark {
    private static final Path WORK = Path.of("benchmarks/target/files");
    private static final int REPEATS = 15;

    private FilesBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Files.createDirectories(WORK);
        time("./quadrille", "list");
        for (int rows = 10_000; rows <= 1_000_000; rows *= 10) {
            String data = "data.file=" + table(rows).toAbsolutePath();
            System.out.printf(
                    "solve with %,9d rows, in a heap of 256 MB: %.2f s%n",
                    rows, time("./quadrille", "solve", "examples/curve-fit.toml", "--set", data));
        }
        List<String> scripts = List.of(install(true), install(false));
        double[] seconds = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        for (int i = 0; i < 2 * REPEATS; i++) {
            seconds[i % 2] = Math.min(
                    seconds[i % 2],
                    time(
                            scripts.get(i % 2),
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

    /** Lays out a copy of the program as a release has it, so that it records its own cache, and gives its script. */
    private static String install(boolean withReport) throws IOException, InterruptedException {
        Path home = WORK.resolve(withReport ? "with" : "without");
        Peer.run(List.of("sh", "-ec", """
                rm -rf "$0"; mkdir -p "$0/bin"; cp quadrille launcher/jvm.options "$0/bin"
                cp -R examples launcher/target/launcher.jar launcher/target/lib distribution/target/bundles distribution/target/commands "$0"
                """, home.toString()));
        if (!withReport) {
            Files.delete(home.resolve("bundles/plugin-report.jar"));
        }
        return home.resolve("bin/quadrille").toString();
    }

    /** The seconds of one command. */
    private static double time(String... words) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(WORK.resolve("log").toFile());
        command.environment().put("QUADRILLE_OPTS", "-Xmx256m");
        command.environment().put("XDG_CACHE_HOME", WORK.toAbsolutePath().toString());
        long start = System.nanoTime();
        if (command.start().waitFor() != 0) {
            throw new IOException("the command failed; see " + WORK.resolve("log"));
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
