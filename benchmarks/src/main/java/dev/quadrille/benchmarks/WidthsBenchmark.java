package dev.quadrille.benchmarks;

import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.study.Cluster;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Solver;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyRunner;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Each estimator's batch widths, and the efficiency that they allow on many workers, where every solve takes equally long
 * and a batch ends before the next begins. The model has no adjoint, like most that run on clusters.
 */
public final class WidthsBenchmark {
    private static final int WORKERS = 1000;

    /** Each estimator, with a tolerance that gives a cluster something to do. */
    private static final List<String> ESTIMATORS = List.of(
            "type='auto', tolerance=1e-6",
            "type='smolyak', tolerance=1e-8",
            "type='laplace-smolyak', tolerance=1e-7",
            "type='multi-index', tolerance=1e-5",
            "type='laplace', tolerance=0.02",
            "type='qmc', tolerance=1e-3",
            "type='smc', tolerance=0.01",
            "type='mcmc', tolerance=0.01");

    private static final class Recording implements Cluster {
        private final Solver solver;
        private long solves;
        private long batches;
        private long waves;

        Recording(Solver solver) {
            this.solver = solver;
        }

        @Override
        public void ship(Study study, List<Path> files) {}

        @Override
        public CompletableFuture<Void> solve(Solver.Variant variant, double[][] points, int chunk, Receiver receiver) {
            solves += points.length;
            batches++;
            waves += (points.length + WORKERS - 1) / WORKERS;
            for (int first = 0; first < points.length; first += WORKERS) {
                double[][] wave = Arrays.copyOfRange(points, first, Math.min(points.length, first + WORKERS));
                receiver.accept(first, solver.solve(variant, wave), 1);
            }
            return CompletableFuture.completedFuture(null);
        }
    }

    private WidthsBenchmark() {}

    /** The arguments are settings, as for --set. */
    public static void main(String[] arguments) {
        StudyRunner runner = StudyRunner.load();
        System.out.printf(
                "%-42s %9s %9s %8s %8s %6s %10s%n",
                "", "width 16", "width " + WORKERS, "batches", "in turn", "busy", "efficiency");
        for (String estimator : ESTIMATORS) {
            RunResult usual = runner.run(study(runner, estimator, Goal.USUAL_WIDTH, arguments), 2, RunMonitor.NONE);
            Study wide = study(runner, estimator, WORKERS, arguments);
            try (Solver solver = runner.openSolver(wide)) {
                Recording cluster = new Recording(solver);
                RunResult result = runner.run(wide, RunOptions.of(2).solvedOn(cluster));
                double inTurn = (double) (cluster.waves + result.forwardSolves() - cluster.solves);
                System.out.printf(
                        "%-42s %,9d %,10d %,8d %,8.0f %5.0f%% %9.0f%% %s%n",
                        estimator,
                        usual.forwardSolves(),
                        result.forwardSolves(),
                        cluster.batches,
                        inTurn,
                        100 * (double) result.forwardSolves() / inTurn / WORKERS,
                        100 * (double) Math.min(usual.forwardSolves(), result.forwardSolves()) / inTurn / WORKERS,
                        usual.converged() && result.converged() ? "" : "not converged");
            }
        }
    }

    private static Study study(StudyRunner runner, String estimator, int width, String[] more) {
        return runner.read(
                Path.of("examples/parabolic.toml"),
                Stream.concat(
                                Stream.of(
                                        "model.cells=128",
                                        "model.steps=16",
                                        "predict.fields=[]",
                                        "estimator={" + estimator + ", batch-width=" + width + "}"),
                                Stream.of(more))
                        .toList());
    }
}
