package dev.quadrille.benchmarks;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.numerics.expansion.Expansion;
import dev.quadrille.numerics.expansion.SampledExpansion;
import dev.quadrille.parabolic.ParabolicModel;
import dev.quadrille.testkit.Setups;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The parabolic model on 2,048 cells and steps, per core, beside LAPACK's DPTSV called at each step from C. */
public final class ParabolicBenchmark {
    private static final Map<String, ?> BLOCKS =
            Map.of("terms", 64, "mean", 1, "mode", "0.9/j^2 * between(x, (j-1)/64, j/64)");
    private static final Map<String, ?> LOGNORMAL = Map.of("terms", 64, "mode", "sin(j*pi*x)/j^2", "log", true);
    private static final String PRODUCT = "100*t*x";
    private static final String KINK = "100*abs(x - t)";
    private static final List<Map<String, Double>> PROBES =
            List.of(probe(1, 0.5), probe(0.5, 0.25), probe(0.5, 0.5), probe(0.5, 0.75), probe(0.25, 0.0625));

    private ParabolicBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length > 0) {
            solveCold();
            return;
        }
        String peer = Peer.compile("parabolic");
        double dptsv = timePeer(peer, "product", PRODUCT);
        System.out.printf("%-44s %12s %10s%n", "a solve in a batch", "microseconds", "speed-up");
        report("C, DPTSV at each step", dptsv, dptsv);
        report("64 blocks, 100 t x (target 1,000)", time(PRODUCT, 0, BLOCKS, PROBES), dptsv);
        report("source of no low rank (target 10)", time(KINK, 0, BLOCKS, PROBES), timePeer(peer, "kink", KINK));
        report("64 lognormal sine modes", time(PRODUCT, 0, LOGNORMAL, PROBES), dptsv);
        report("oscillating source, step as initial state", time("sin(40*t)*x", "x < 0.3", BLOCKS, PROBES), dptsv);
        report("source sin(6 t x), separated numerically", time("sin(6*t*x)", 0, BLOCKS, PROBES), dptsv);
        List<Map<String, Double>> grid = IntStream.range(0, 257 * 257)
                .mapToObj(p -> probe(Math.floorDiv(p, 257) / 256.0, p % 257 / 256.0))
                .toList();
        report("257 x 257 probes", time(PRODUCT, 0, BLOCKS, grid), dptsv);
        System.out.printf("%-44s %12.1f%n", "the 64 lognormal modes alone", 1e6 * timeExpansion());
        startCold("with the Vector API", "--add-modules=jdk.incubator.vector");
        startCold("with plain loops alone", "--add-modules=java.base");
    }

    private static Map<String, Double> probe(double t, double x) {
        return Map.of("t", t, "x", x);
    }

    private static double[][] points(int count) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] points = new double[count][];
        Arrays.setAll(points, _ -> random.doubles(64, -1, 1).toArray());
        return points;
    }

    private static BatchSimulator prepare(
            String source, Object initial, Map<String, ?> coefficient, List<Map<String, Double>> probes) {
        Map<String, ?> settings =
                Map.of("cells", 2048, "steps", 2048, "source", source, "initial", initial, "coefficient", coefficient);
        return (BatchSimulator) new ParabolicModel().prepare(Setups.model(settings, probes, new Interval(-1, 1)));
    }

    private static double time(
            String source, Object initial, Map<String, ?> coefficient, List<Map<String, Double>> probes) {
        BatchSimulator simulator = prepare(source, initial, coefficient, probes);
        double[][] points = points(64);
        return Timing.fastest(2, () -> simulator.solveAll(points)) / points.length;
    }

    /** The peer's seconds for a solve, once it is seen to solve the same problem. */
    private static double timePeer(String peer, String name, String source) throws IOException, InterruptedException {
        double[] point = points(1)[0];
        List<String> command = new ArrayList<>(List.of(peer, name));
        Arrays.stream(point).forEach(y -> command.add(Double.toString(y)));
        double[] secondsAndValue = Peer.numbers(command);
        double ours = prepare(source, 0, BLOCKS, PROBES).solve(point)[0];
        if (!(Math.abs(secondsAndValue[1] / ours - 1) < 1e-9)) {
            throw new IllegalStateException("the peer gives " + secondsAndValue[1] + ", and we give " + ours);
        }
        return secondsAndValue[0];
    }

    private static double timeExpansion() {
        double[] x = IntStream.range(0, 2048).mapToDouble(i -> (i + 0.5) / 2048).toArray();
        SampledExpansion expansion = Settings.of(Map.of("u", LOGNORMAL))
                .get(Expansion.setting("u", "", "x"))
                .at(x);
        double[][] points = points(64);
        double[][] fields = new double[points.length][x.length];
        return Timing.fastest(2, () -> expansion.evaluateAll(points, fields)) / points.length;
    }

    private static void report(String name, double seconds, double peer) {
        System.out.printf("%-44s %12.1f %10.0f%n", name, 1e6 * seconds, peer / seconds);
    }

    private static void startCold(String name, String option) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = System.getProperty("java.class.path");
        double[] seconds =
                Peer.numbers(List.of(java, option, "-cp", classes, ParabolicBenchmark.class.getName(), "cold"));
        System.out.printf(
                "a fresh JVM %s: set-up %.3f s; then 2,000 solves %.3f s; 20,000 solves %.3f s%n",
                name, seconds[0], seconds[1], seconds[2]);
    }

    /** Prints the wall seconds of the set-up, the first 2,000 solves and the first 20,000. */
    private static void solveCold() {
        double[][] points = points(80);
        long start = System.nanoTime();
        BatchSimulator simulator = prepare(PRODUCT, 0, BLOCKS, PROBES);
        long prepared = System.nanoTime();
        System.out.println((prepared - start) / 1e9);
        for (int solves = points.length; solves <= 20_000; solves += points.length) {
            simulator.solveAll(points);
            if (solves == 2_000 || solves == 20_000) {
                System.out.println((System.nanoTime() - prepared) / 1e9);
            }
        }
    }
}
