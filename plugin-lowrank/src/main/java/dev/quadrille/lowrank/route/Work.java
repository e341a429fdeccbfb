package dev.quadrille.lowrank.route;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.model.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Counts a run's solves, and keeps the ranks and iteration counts that its result reports. */
public final class Work {
    /** {@code max-solves} allows no more. */
    public static final class BudgetSpent extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final int MOST_GMRES_ROWS = 2000;

    private final FieldProblem problem;
    private final RunContext run;
    private final List<double[]> passes = new ArrayList<>();
    private final List<double[]> residuals = new ArrayList<>();
    private long sparseSolves;
    private long sparseSolvesBefore;
    private long gmresIterations;
    private long gmresIterationsBefore;
    private int largestRank;
    private int systems;

    public Work(FieldProblem problem, RunContext run) {
        this.problem = problem;
        this.run = run;
    }

    /** Gives the user a chance to cancel. */
    public void pause() {
        run.progress(Double.NaN);
    }

    /** Before a pass through time. */
    public void begin() {
        if (!problem.spendSolve()) {
            throw new BudgetSpent();
        }
        sparseSolvesBefore = sparseSolves;
        gmresIterationsBefore = gmresIterations;
    }

    /** After a pass whose solution is held in low rank. */
    void end(boolean adjoint, int rank, int alternations) {
        largestRank = Math.max(largestRank, rank);
        passes.add(new double[] {
            passes.size() + 1,
            adjoint ? 1 : 0,
            rank,
            alternations,
            (double) (gmresIterations - gmresIterationsBefore),
            (double) (sparseSolves - sparseSolvesBefore)
        });
    }

    /** After a sweep that ran beside others, and so has counted its own sparse solves. */
    void swept(int rank, int solves) {
        sparseSolvesBefore = sparseSolves;
        solved(solves);
        end(true, rank, 0);
    }

    /** The tasks must not call this object. */
    <T> List<T> inParallel(int count, IntFunction<T> task) {
        return run.inParallel(count, task);
    }

    void solved(int count) {
        sparseSolves += count;
    }

    void iterated(double[] history) {
        gmresIterations += history.length;
        systems++;
        if (residuals.size() < MOST_GMRES_ROWS) {
            for (int k = 0; k < history.length; k++) {
                residuals.add(new double[] {passes.size() + 1, systems, k + 1, history[k]});
            }
        }
    }

    public void report(Estimate.Builder estimate) {
        estimate.fact(new Fact("estimator.sparse-solves", (double) sparseSolves, ""));
        if (!passes.isEmpty()) {
            estimate.fact(new Fact("estimator.largest-time-rank", largestRank, ""));
            estimate.table(new Table(
                    "ranks",
                    List.of("solve", "adjoint", "rank", "alternations", "gmres-iterations", "sparse-solves"),
                    passes));
        }
        if (systems > 0) {
            estimate.fact(new Fact("estimator.gmres-iterations", (double) gmresIterations, ""));
            estimate.table(new Table("gmres", List.of("solve", "system", "iteration", "residual"), residuals));
        }
    }
}
