package dev.quadrille.benchmarks;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.elliptic.Elliptic;
import dev.quadrille.testkit.Setups;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The elliptic model per core, assembly included: on the interval beside DPTSV from C, and on meshes beside SciPy. It
 * needs cc, LAPACK, gmsh, and SciPy and meshio in the Python that the variable PYTHON names (/usr/bin/python3 if unset).
 */
public final class EllipticBenchmark {
    private static final List<String> SCIPY_SOLVERS =
            List.of("banded Cholesky", "SuperLU, COLAMD", "SuperLU, symmetric", "SuperLU, ordered once");
    private static final String PLATE = "examples/plate/plate.geo";

    private EllipticBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length > 0) {
            solveCold(arguments[0], Integer.parseInt(arguments[1]));
            return;
        }
        System.out.printf("%-40s %10s %10s %9s%n", "milliseconds a solve", "Quadrille", "best peer", "speed-up");
        String dptsv = Peer.compile("elliptic");
        onInterval(dptsv, 3);
        onInterval(dptsv, 64);
        onMesh("square 64 (target 2)", "64");
        onMesh("square 256 (target 2)", "256");
        onMesh("Gmsh plate, 4,000 nodes", plate("0.25"));
        onMesh("Gmsh plate, 60,000 nodes", plate("0.064"));
        startCold("64", 1000);
        startCold("256", 30);
        startCold("1024", 2);
    }

    /** The published lognormal problem, at points with few non-zeros as on a sparse grid, or with many. */
    private static void onInterval(String peer, int nonZeros) throws IOException, InterruptedException {
        String mode = "0.1/j^2 * if(mod(j, 2) == 0, cos(j*pi*x), sin(j*pi*x))";
        BatchSimulator simulator = prepare(
                Map.of("cells", 2048, "source", "100*x", "coefficient", lognormal(64, mode)),
                Stream.of(0.5, 0.25, 0.75, 0.125).map(x -> Map.of("x", x)).toList());
        SplittableRandom random = new SplittableRandom(1);
        double[][] points = new double[64][64];
        for (double[] point : points) {
            random.ints(0, 64).distinct().limit(nonZeros).forEach(j -> point[j] = random.nextGaussian());
        }
        double[] secondsAndValue = runPeer(List.of(peer), points[0]);
        requireSame(secondsAndValue[1], simulator.solve(points[0])[0]);
        double ours = Timing.fastest(3, () -> simulator.solveAll(points)) / points.length;
        report("interval, " + nonZeros + " of 64 y_j not 0 (target 5)", ours, secondsAndValue[0], "DPTSV");
    }

    private static void onMesh(String name, String mesh) throws IOException, InterruptedException {
        BatchSimulator simulator = prepareMesh(mesh);
        double[] point = meshPoint();
        String python = System.getenv().getOrDefault("PYTHON", "/usr/bin/python3");
        double[] valueAndSeconds = runPeer(List.of(python, "benchmarks/peers/elliptic.py", mesh), point);
        requireSame(valueAndSeconds[0], simulator.solve(point)[0]);
        int best = IntStream.range(0, SCIPY_SOLVERS.size())
                .boxed()
                .min(Comparator.comparingDouble(solver -> valueAndSeconds[1 + solver]))
                .orElseThrow();
        report(
                name,
                Timing.fastest(2, () -> simulator.solve(point)),
                valueAndSeconds[1 + best],
                SCIPY_SOLVERS.get(best));
    }

    private static BatchSimulator prepareMesh(String mesh) {
        String mode = "0.3/j^2 * cos((mod(j-1, 4) + 1)*pi*x) * cos(floor((j-1)/4)*pi*y)";
        Map<String, ?> table = mesh.endsWith(".msh") ? Map.of("file", mesh) : Map.of("square", Integer.valueOf(mesh));
        return prepare(
                Map.of("mesh", table, "source", "10 + 20*x*y", "coefficient", lognormal(12, mode)),
                List.of(Map.of("quantity", "mean")));
    }

    private static double[] meshPoint() {
        return new SplittableRandom(1).doubles(12, -2, 2).toArray();
    }

    private static Map<String, ?> lognormal(int terms, String mode) {
        return Map.of("terms", terms, "mode", mode, "log", true);
    }

    private static BatchSimulator prepare(Map<String, ?> settings, List<? extends Map<String, ?>> probes) {
        return (BatchSimulator) new Elliptic().prepare(Setups.model(settings, probes, Interval.REAL_LINE));
    }

    private static String plate(String scale) throws IOException, InterruptedException {
        String file = "benchmarks/target/plate-" + scale + ".msh";
        Peer.run(List.of("gmsh", "-2", PLATE, "-clscale", scale, "-o", file));
        return file;
    }

    private static double[] runPeer(List<String> command, double[] point) throws IOException, InterruptedException {
        return Peer.numbers(Stream.concat(command.stream(), Arrays.stream(point).mapToObj(Double::toString))
                .toList());
    }

    private static void requireSame(double peer, double ours) {
        if (!(Math.abs(peer / ours - 1) < 1e-9)) {
            throw new IllegalStateException("the peer gives " + peer + ", and we give " + ours);
        }
    }

    private static void report(String name, double ours, double peer, String solver) {
        System.out.printf("%-40s %10.4f %10.4f %9.1f  %s%n", name, 1e3 * ours, 1e3 * peer, peer / ours, solver);
    }

    private static void startCold(String mesh, int solves) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(
                List.of("-Xmx2g", "--add-modules=jdk.incubator.vector", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(EllipticBenchmark.class.getName(), mesh, Integer.toString(solves)));
        double[] found = Peer.numbers(command);
        System.out.printf(
                "square %s in a fresh JVM with a 2 GB heap: set-up %.2f s; first solve %.3f s; %d more %.2f s%n",
                mesh, found[0], found[1], solves, found[2]);
    }

    /** Prints the wall seconds of the set-up, of the first solve, and of the solves after it. */
    private static void solveCold(String mesh, int solves) {
        double[] point = meshPoint();
        long start = System.nanoTime();
        BatchSimulator simulator = prepareMesh(mesh);
        start = lap(start);
        simulator.solve(point);
        start = lap(start);
        for (int k = 0; k < solves; k++) {
            simulator.solve(point);
        }
        lap(start);
    }

    private static long lap(long start) {
        System.out.println((System.nanoTime() - start) / 1e9);
        return System.nanoTime();
    }
}
