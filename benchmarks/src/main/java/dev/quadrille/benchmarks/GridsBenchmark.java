package dev.quadrille.benchmarks;

import dev.quadrille.api.study.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Builds a sparse grid and integrates a cheap function on it, on one core, beside a Tasmanian that is installed in the
 * folder named by TASMANIAN. Each of our grids runs in a JVM of its own.
 */
public final class GridsBenchmark {
    private static final String ROW = "%-36s %9s %11s %8s %8s %9s %9s%n";

    private GridsBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length > 0) {
            integrate(Integer.parseInt(arguments[0]), Integer.parseInt(arguments[1]));
            return;
        }
        String home =
                Objects.requireNonNull(System.getenv("TASMANIAN"), "set TASMANIAN to the folder where it is installed");
        String peer = "benchmarks/target/tasmanian";
        Peer.run(List.of(
                "c++",
                "-O3",
                "-march=native",
                "-I" + home + "/include",
                "benchmarks/peers/tasmanian.cpp",
                "-L" + home + "/lib",
                "-Wl,-rpath," + home + "/lib",
                "-ltasmaniansparsegrid",
                "-o",
                peer));
        System.out.printf(ROW, "grid", "points", "Tasmanian", "warm", "cold", "its MB", "our MB");
        compare("10 dimensions, level 6", peer, 10, 6);
        compare("64 dimensions, level 3", peer, 64, 3);
        compare("250 dimensions, level 2", peer, 250, 2);
        compare("adaptive R-Leja, 64 dimensions", peer, 64, -90_000);
        double[] vast = ours("-Xmx1g", 1000, -1_000_000);
        System.out.printf(
                "adaptive, 1,000 dimensions, 1 GB heap: %,.0f points in %.1f s, %.0f MB resident%n",
                vast[3], vast[1], vast[2]);
    }

    private static void compare(String name, String peer, int dimension, int size)
            throws IOException, InterruptedException {
        double[] theirs = Peer.numbers(List.of(peer, Integer.toString(dimension), Integer.toString(size)));
        double[] ours = ours("-Xmn16m", dimension, size < 0 ? -(int) theirs[2] : size);
        if (Math.abs(ours[3] / theirs[2] - 1) > (size < 0 ? 1e-3 : 0)
                || Math.abs(ours[4] - theirs[3]) > (size < 0 ? 1e-3 : 1e-6)) {
            throw new IllegalStateException(
                    name + ": we give " + Arrays.toString(ours) + ", and the peer " + Arrays.toString(theirs));
        }
        System.out.printf(
                ROW,
                name,
                "%,.0f".formatted(theirs[2]),
                "%.2f s".formatted(theirs[0]),
                "%.1fx".formatted(theirs[0] / ours[0]),
                "%.1fx".formatted(theirs[0] / ours[1]),
                Math.round(theirs[1]),
                Math.round(ours[2]));
    }

    private static double[] ours(String heap, int dimension, int size) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Peer.numbers(List.of(
                java,
                heap,
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                GridsBenchmark.class.getName(),
                Integer.toString(dimension),
                Integer.toString(size)));
    }

    /** Prints warm and cold wall seconds, the first run's peak resident MB, the points and log Z. A negative size counts points. */
    private static void integrate(int dimension, int size) throws IOException {
        Map<String, ?> settings = size < 0
                ? Map.of("rule", "r-leja", "max-solves", -size)
                : Map.of("rule", "clenshaw-curtis", "level", size);
        RunResult first = Studies.ridge(dimension, settings);
        double megabytes = Files.readAllLines(Path.of("/proc/self/status")).stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")))
                        .sum()
                / 1024;
        double warm = first.seconds();
        for (double spent = warm; spent < 3; spent += warm) {
            warm = Math.min(warm, Studies.ridge(dimension, settings).seconds());
        }
        System.out.println(
                warm + " " + first.seconds() + " " + megabytes + " " + first.forwardSolves() + " " + first.logZ());
    }
}
