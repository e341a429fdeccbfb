package dev.quadrille.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Nine digits of Z on the main job: our whole command, JVM start included, beside the Dakota installed in the folder
 * named by DAKOTA. All time spent in Dakota's model is left out, as if its model were infinitely fast.
 */
public final class DakotaBenchmark {
    /** From 200,000 solves; other rules agree to 5e-12. */
    static final double LOG_Z = -0.3931570265537324;

    private static final Path WORK = Path.of("benchmarks/target/dakota");

    private DakotaBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        // The iterations are the fewest that bring Dakota 6.16 to nine digits, within two.
        ours(dakota("parabolic", "uniform_uncertain 64 lower_bounds 64*-1 upper_bounds 64*1", 114, LOG_Z));
        // The yardstick for the hard cases; its error is below 1e-9 after these iterations.
        dakota("lognormal", "normal_uncertain 64 means 64*0 std_deviations 64*1", 140, SolvesBenchmark.LOGNORMAL_LOG_Z);
    }

    private static double dakota(String problem, String variables, int iterations, double logZ)
            throws IOException, InterruptedException {
        String home = Objects.requireNonNull(System.getenv("DAKOTA"), "set DAKOTA to the folder where it is installed");
        Files.createDirectories(WORK);
        Files.writeString(
                WORK.resolve("in"),
                Files.readString(Path.of("benchmarks/peers/dakota.in"))
                        .replace("ITERATIONS", Integer.toString(iterations))
                        .replace("VARIABLES", variables)
                        .replace("MODEL", problem));
        String path = Path.of("benchmarks/peers").toAbsolutePath().toString();
        double seconds = wallSeconds(List.of(
                "env",
                "-C",
                WORK.toString(),
                "PYTHONHOME=" + home,
                "PYTHONPATH=" + path,
                "sh",
                "-c",
                "\"$0\" in >/dev/null",
                home + "/bin/dakota"));
        List<String> model = Files.readAllLines(WORK.resolve("model-seconds"));
        seconds -= model.stream().mapToDouble(Double::parseDouble).sum();
        double z = Double.parseDouble(Files.readAllLines(WORK.resolve("dakota_results.txt")).stream()
                .dropWhile(line -> !line.contains("RealMatrix"))
                .skip(1)
                .findFirst()
                .orElseThrow());
        System.out.printf(
                "Dakota, %s: %,d solves, error %.1e, %.2f s outside its model%n",
                problem, model.size(), Math.abs(Math.log(z) - logZ), seconds);
        return seconds;
    }

    private static void ours(double theirSeconds) throws IOException, InterruptedException {
        Path out = WORK.resolve("ours");
        List<String> command = List.of(
                "sh",
                "-c",
                "./quadrille \"$@\" || [ $? = 3 ]",
                "-",
                "run",
                "examples/parabolic.toml",
                "--out",
                out.toString(),
                "--overwrite",
                "--set",
                "estimator.type=smolyak",
                "--set",
                "estimator.control=['evidence']",
                "--set",
                "estimator.tolerance=1e-12",
                "--set",
                "estimator.max-solves=2000");
        double[] seconds = new double[7];
        for (int i = 0; i < seconds.length; i++) {
            seconds[i] = wallSeconds(command);
        }
        Arrays.sort(seconds);
        double median = seconds[seconds.length / 2];
        Matcher logZ = Pattern.compile("\"logZ\": ([^,]+)").matcher(Files.readString(out.resolve("result.json")));
        double error = Math.abs(
                Double.parseDouble(logZ.results().findFirst().orElseThrow().group(1)) - LOG_Z);
        System.out.printf(
                "Quadrille: 2,000 solves, error %.1e, %.2f s for the command: %.1f times faster%n",
                error, median, theirSeconds / median);
    }

    private static double wallSeconds(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Peer.run(command);
        return (System.nanoTime() - start) / 1e9;
    }
}
