package dev.quadrille.benchmarks;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.elliptic.Elliptic;
import dev.quadrille.testkit.Setups;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cost of 1e-4 of the mesh-converged answer on the square, by mesh levels and on one mesh. It takes minutes. */
public final class MultiIndexBenchmark {
    private static final String STUDY = "examples/multi-index.toml";
    private static final double TOLERANCE = 1e-4;

    /** On multiples of this every probe is a node. So the error is regular, and a single mesh does its best. */
    private static final int ALIGNED = 100;

    private MultiIndexBenchmark() {}

    public static void main(String[] arguments) {
        RunResult levels = run("estimator.tolerance=" + TOLERANCE);
        System.out.printf("%s%nlevel  solves  cost in solves of the study's mesh%n", levels.message());
        Table table = levels.tables().stream()
                .filter(one -> one.name().equals("levels"))
                .findFirst()
                .orElseThrow();
        table.rows().forEach(row -> System.out.printf("%5.0f %7.0f %7.0f%n", row[0], row[2], row[3]));
        long solves =
                run("estimator.tolerance=" + TOLERANCE, "estimator.type=auto").forwardSolves();
        System.out.printf(
                "multi-index took %.1f s; the default estimator takes %d solves on one mesh%n",
                levels.seconds(), solves);

        double[] coarse = numbers(single(ALIGNED));
        double[] middle = numbers(single(2 * ALIGNED));
        double[] fine = numbers(single(3 * ALIGNED));
        // At the insulated corner the error is (a + b log k) / k^2, on k times the aligned mesh.
        double[] limit = new double[fine.length];
        Arrays.setAll(
                limit,
                i -> ((9 * fine[i] - 4 * middle[i]) * Math.log(2) - (4 * middle[i] - coarse[i]) * Math.log(1.5))
                        / (5 * Math.log(2) - 3 * Math.log(1.5)));
        int needed = (int) Math.ceil(3 * ALIGNED * Math.sqrt(error(fine, limit) / TOLERANCE));
        System.out.printf(
                "against Richardson's extrapolation its error is %.1e (estimated: %.1e); one mesh needs %d squares a side%n",
                error(numbers(levels), limit), levels.errorEstimate(), needed);

        double single = (double) solves * secondsPerSolve(needed);
        double multiple = table.rows().stream()
                .mapToDouble(row -> row[2] * secondsPerSolve((int) Math.scalb(32.0, (int) row[0])))
                .sum();
        System.out.printf(
                "solves take %.1f s on that mesh and %.1f s on the levels: %.1f times less%n",
                single, multiple, single / multiple);
    }

    private static RunResult single(int squares) {
        return run("estimator.type=auto", "estimator.tolerance=2e-5", "model.mesh.square=" + squares);
    }

    private static RunResult run(String... overrides) {
        return Studies.run(Studies.read(STUDY, overrides), Runtime.getRuntime().availableProcessors());
    }

    /** Pairs of a mean and a standard deviation, then log Z. */
    private static double[] numbers(RunResult result) {
        return DoubleStream.concat(
                        Stream.concat(
                                        result.parameters().stream().map(RunResult.Unknown::posterior),
                                        result.predictions().stream().map(RunResult.Prediction::posterior))
                                .flatMapToDouble(moments -> DoubleStream.of(moments.mean(), moments.std())),
                        DoubleStream.of(result.logZ()))
                .toArray();
    }

    private static double error(double[] found, double[] limit) {
        return IntStream.range(0, limit.length)
                .mapToDouble(i -> Math.abs(found[i] - limit[i]) / (i == limit.length - 1 ? 1 : limit[i | 1]))
                .max()
                .orElseThrow();
    }

    private static double secondsPerSolve(int squares) {
        Map<String, Value> model =
                new HashMap<>(Objects.requireNonNull(Studies.read(STUDY, "model.mesh.square=" + squares)
                                .tables()
                                .values()
                                .get("model"))
                        .table());
        model.remove("type");
        Simulator simulator =
                new Elliptic().prepare(Setups.model(model, List.of(Map.of("x", 0.7, "y", 0.31)), Interval.REAL_LINE));
        double[] point = new SplittableRandom(1)
                .doubles(simulator.parameters().size(), -1, 1)
                .toArray();
        return Timing.fastest(0.5, () -> simulator.solve(point));
    }
}
