package dev.quadrille.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.convection.ConvectionDiffusionModel;
import dev.quadrille.engine.Engine;
import dev.quadrille.lowrank.LowRank;
import dev.quadrille.priors.GaussianPrior;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The low-rank estimator beside hIPPYlib's method, on one core, and its growth with the steps. With the argument "large"
 * it runs the two largest problems instead, each in a limited heap. It needs GNU time, and SciPy in the Python that the
 * variable PYTHON names (/usr/bin/python3 if unset).
 */
public final class LowRankBenchmark {
    private static final String HEAT = "benchmarks/studies/heat-64-neumann";
    private static final String SOURCE = "benchmarks/studies/source-32";
    private static final Engine ENGINE =
            new Engine(List.of(new ConvectionDiffusionModel(), new GaussianPrior(), new LowRank()));

    /** A run of the command line. */
    private record Launch(double seconds, double wholeSeconds, double gigabytes) {}

    private LowRankBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (List.of(arguments).contains("large")) {
            report("source, 128 x 128, 1,000 steps (target 4 GB)", launch(SOURCE, sized(128, 1000, 460), "-Xmx3g"));
            report(
                    "initial state, 1024 x 1024, 1,000 steps (target 12 GB)",
                    launch(HEAT, sized(1024, 1000, 32), "-Xmx10g"));
            return;
        }
        compareSmall();
        compareLarge();
        System.out.printf(
                "%n%-24s %10s %14s %14s%n", "128 x 128, the same data", "seconds", "MB allocated", "sparse solves");
        for (int steps : new int[] {30, 300, 3000, 30_000}) {
            Study study = study(sized(128, steps, 4));
            double seconds = Timing.fastest(3, () -> run(study));
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long before = threads.getCurrentThreadAllocatedBytes();
            double solves = solves(run(study));
            System.out.printf(
                    "%,18d steps %10.3f %14.0f %14.0f%n",
                    steps, seconds, (threads.getCurrentThreadAllocatedBytes() - before) / 1e6, solves);
        }
    }

    private static void compareSmall() throws IOException, InterruptedException {
        Study study = study(List.of());
        double warm = Timing.fastest(5, () -> run(study));
        RunResult result = run(study);
        double peer = Double.POSITIVE_INFINITY;
        double cold = Double.POSITIVE_INFINITY;
        double whole = Double.POSITIVE_INFINITY;
        double[] found = {};
        for (int round = 0; round < 5; round++) {
            found = peer(64, 30, 2, result);
            peer = Math.min(peer, found[0]);
            Launch launch = launch(HEAT, List.of(), "");
            cold = Math.min(cold, launch.seconds);
            whole = Math.min(whole, launch.wholeSeconds);
        }
        double difference = 0;
        for (int k = 2; k < found.length; k++) {
            difference =
                    Math.max(difference, Math.abs(found[k] - result.spectrum().get(k - 2)) / (1 + found[k]));
        }
        System.out.printf(
                "heat-64-neumann: %d eigenvalues above 1e-7, which agree to %.0e (1 + lambda)%n",
                found.length - 2, difference);
        System.out.printf(
                "  double pass %.3f s, %.0f sparse solves; Quadrille %.0f sparse solves%n",
                peer, found[1], solves(result));
        System.out.printf("  warm %.3f s: %.1f times faster (target 10)%n", warm, peer / warm);
        System.out.printf(
                "  cold %.3f s: %.1f times faster (target 3); the whole command takes %.2f s%n",
                cold, peer / cold, whole);
    }

    private static void compareLarge() throws IOException, InterruptedException {
        Study study = study(sized(256, 1000, 8));
        RunResult result = run(study);
        double seconds = Timing.fastest(0, () -> run(study));
        double[] peer = peer(256, 1000, 8, result, "1");
        System.out.printf(
                "256 x 256, 1,000 steps%n  double pass %.0f s (scaled), %.0f sparse solves; Quadrille %.0f sparse solves%n",
                peer[0], peer[1], solves(result));
        System.out.printf("  %.2f s: %.0f times faster (target 100)%n", seconds, peer[0] / seconds);
    }

    /** The prior's std grows with the mesh as white noise does, so that the same data stay plausible. */
    private static List<String> sized(int squares, int steps, int std) {
        return List.of("model.mesh.square=" + squares, "model.steps=" + steps, "prior.std=" + std);
    }

    private static Study study(List<String> changes) {
        return ENGINE.read(Path.of(HEAT + ".toml"), changes);
    }

    private static RunResult run(Study study) {
        RunResult result = ENGINE.run(study, 1, RunMonitor.NONE);
        if (!result.converged()) {
            throw new IllegalStateException(result.message());
        }
        return result;
    }

    private static double solves(RunResult result) {
        return result.facts().stream()
                .filter(fact -> fact.name().endsWith("sparse-solves"))
                .mapToDouble(Fact::value)
                .sum();
    }

    private static double[] peer(int squares, int steps, int std, RunResult result, String... products)
            throws IOException, InterruptedException {
        long rank = result.spectrum().stream().filter(lambda -> lambda > 1e-7).count();
        String python = System.getenv().getOrDefault("PYTHON", "/usr/bin/python3");
        Stream<Object> command =
                Stream.of(python, "benchmarks/peers/low_rank.py", HEAT + ".csv", squares, steps, std, rank);
        return Peer.numbers(Stream.concat(command, Stream.of(products))
                .map(Object::toString)
                .toList());
    }

    private static Launch launch(String study, List<String> changes, String options)
            throws IOException, InterruptedException {
        Path usage = Path.of("benchmarks/target/low-rank-usage");
        List<String> command = new ArrayList<>(
                List.of("env", "QUADRILLE_OPTS=" + options, "time", "-o", usage.toString(), "-f", "%e %M"));
        command.addAll(List.of(
                "./quadrille",
                "run",
                study + ".toml",
                "--json",
                "--threads",
                "1",
                "--overwrite",
                "--out",
                "benchmarks/target/low-rank"));
        changes.forEach(change -> command.addAll(List.of("--set", change)));
        Matcher seconds = Pattern.compile("\"seconds\": ([^,]+)").matcher(Peer.run(command));
        String[] used = Files.readString(usage).strip().split(" ", -1);
        return new Launch(
                Double.parseDouble(seconds.results().findFirst().orElseThrow().group(1)),
                Double.parseDouble(used[0]),
                Double.parseDouble(used[1]) * 1024 / 1e9);
    }

    private static void report(String name, Launch launch) {
        System.out.printf(
                "%s: converged in %.0f s, %.2f GB resident at most%n", name, launch.seconds, launch.gigabytes);
    }
}
