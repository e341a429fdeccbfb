package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.quadrature.grid.BlindSpots;
import dev.quadrille.quadrature.grid.Forecast;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Refinement;
import dev.quadrille.quadrature.grid.Solver;
import dev.quadrille.quadrature.grid.SparseGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** One run: refine until the refinement claims the tolerance, check the claim, and go on if the check fails. */
final class SmolyakRun {
    /** The first check comes when the claim is this share of the tolerance. */
    private static final double FIRST_TARGET = 0.4;
    /** A bound this far above the claim points to something that the surpluses cannot see. */
    private static final double UNEXPLAINED = 100;
    /** A bound that keeps this share of the one before has stalled. */
    private static final double STALLED = 0.7;

    private final RunContext run;
    private final double tolerance;
    private final Solver solver;
    private final SparseGrid grid;
    private final IndexSet indices;
    private final Surpluses surpluses;
    private final Refinement refinement;
    private final SpotCheck check;
    private final List<double[]> history = new ArrayList<>();

    private Posterior posterior;
    private double claim;
    /** What the last check found; zero before the first. */
    private double bound;
    /** The next check comes once the claim is below the target, between these numbers of points. */
    private double target;

    private long due;
    private long overdue = Long.MAX_VALUE;

    SmolyakRun(RunContext run, IndexSet indices, BiFunction<SparseGrid, Surpluses, Refinement> method, int scouts) {
        this.run = run;
        this.indices = indices;
        tolerance = run.goal().tolerance();
        target = FIRST_TARGET * tolerance;
        solver = new Solver(run, run.problem().observations());
        grid = new SparseGrid(indices, run.problem().prior(), solver);
        grid.solveNewIndices();
        surpluses = new Surpluses(run, grid);
        refinement = method.apply(grid, surpluses);
        check = new SpotCheck(grid.prior(), solver, run.random("smolyak check"), scouts);
        posterior = surpluses.update();
    }

    Estimate estimate() {
        if (indices.dimension() == 0) {
            return finish(Estimate.Stop.TOLERANCE_MET, "With no parameters, one solve is exact.");
        }
        while (true) {
            Refinement.Step step = refineUntilRipe();
            if (claim > tolerance) {
                return giveUp(step);
            }
            double[] importance = new Forecast(indices, new Gauge(surpluses, posterior)).importance();
            if (!check.prepare(importance)) {
                return giveUp(Refinement.Step.NO_ROOM);
            }
            Residuals residuals = new Residuals(grid, surpluses, posterior);
            double previous = bound;
            bound = Math.max(check.bound(residuals, tolerance), posterior.isImpossible() ? 1 + tolerance : 0);
            if (bound <= tolerance) {
                return finish(
                        Estimate.Stop.TOLERANCE_MET,
                        String.format(
                                Locale.ROOT,
                                "A sparse grid of %,d points meets the tolerance, and solves at random points bear that out.",
                                indices.points()));
            }
            if (step != Refinement.Step.REFINED) {
                return giveUp(step);
            }
            record(bound);
            answerFailedCheck(residuals, importance, previous > 0 && bound > STALLED * previous);
        }
    }

    /** Ends with {@code REFINED} if a check is due and refinement could go on after it. */
    private Refinement.Step refineUntilRipe() {
        Refinement.Step step = Refinement.Step.REFINED;
        assess();
        while (step == Refinement.Step.REFINED && !isRipe()) {
            int known = indices.size();
            step = refinement.refine(target);
            if (indices.size() > known || step == Refinement.Step.REFINED) {
                assess();
            }
        }
        return step;
    }

    private boolean isRipe() {
        boolean lastChance = indices.points() >= overdue || solver.remaining() < solver.solves();
        return refinement.isAdaptive() && indices.points() >= due && claim <= (lastChance ? tolerance : target);
    }

    private void answerFailedCheck(Residuals residuals, double[] importance, boolean stalled) {
        boolean unexplained = bound > UNEXPLAINED * claim;
        due = indices.points() + indices.points() / 10 + 1L;
        overdue = 2L * indices.points();
        BlindSpots blindSpots = new BlindSpots(grid);
        if (unexplained) {
            blindSpots.addAround(
                    check.surrenderWorst(residuals).standard(), standard -> scoreAt(standard, residuals), importance);
        }
        if (unexplained || stalled) {
            blindSpots.addCheapest(Math.max(run.goal().batchWidth(), indices.points() / 8));
        }
        grid.solveNewIndices();
        surpluses.measureDetails();
        assess();
        double shortfall = Math.clamp(0.7 * tolerance / bound, 0.1, 0.6);
        target = Math.min(FIRST_TARGET * tolerance, unexplained ? tolerance : shortfall * claim);
    }

    private double scoreAt(double[] standard, Residuals residuals) {
        double[] point = new double[standard.length];
        grid.prior().fromStandard(standard, point);
        return residuals.score(
                standard,
                point,
                solver.solve(Points.of(grid.prior(), new double[][] {standard})).getFirst());
    }

    private void assess() {
        posterior = surpluses.update();
        claim = refinement.claim(new Gauge(surpluses, posterior));
        record(claim);
    }

    private void record(double error) {
        double[] row = {refinement.indices(), (double) solver.solves(), posterior.logZ(), error};
        int last = history.size() - 1;
        if (last >= 0 && history.get(last)[0] == row[0] && history.get(last)[1] == row[1]) {
            history.remove(last);
        }
        history.add(row);
        run.progress(error);
    }

    private Estimate giveUp(Refinement.Step step) {
        String evidence = bound > 0
                ? String.format(Locale.ROOT, " The last check at random points allowed an error of %.1e.", bound)
                : " The error estimate was not checked at random points, so the true error may be larger.";
        if (step == Refinement.Step.NO_ROOM && !solver.isShortOfMemory()) {
            return finish(
                    Estimate.Stop.BUDGET_SPENT,
                    String.format(
                                    Locale.ROOT,
                                    "The budget of %,d solves %s; raise max-solves or the tolerance.",
                                    run.goal().maxSolves(),
                                    claim <= tolerance && bound == 0 ? "leaves too few for the check" : "is spent")
                            + evidence);
        }
        String limit;
        if (step == Refinement.Step.NO_ROOM) {
            limit = "More solves would not fit in memory; give Java a larger heap, or ask for fewer predictions.";
        } else if (refinement.isAdaptive()) {
            limit =
                    "The rule has no finer level: the posterior is too narrow, or the model too rough, for a grid over the prior at this tolerance.";
        } else {
            limit = "The grid of this level does not meet the tolerance; raise the level, or leave it out.";
        }
        return finish(Estimate.Stop.LIMIT_REACHED, limit + evidence);
    }

    private Estimate finish(Estimate.Stop stop, String explanation) {
        double error = Math.max(Math.max(claim, bound), posterior.isImpossible() ? 1 : 0);
        record(error);
        return Estimate.builder(stop, explanation, error)
                .logZ(posterior.logZ())
                .parameters(IntStream.range(0, indices.dimension())
                        .mapToObj(j -> posterior.parameter(j).moments())
                        .toList())
                .predictions(Predictions.moments(run.problem(), grid, surpluses.bestPoint()))
                .extras(Predictions.ofExtras(run.problem(), grid, surpluses.bestPoint(), solver.extras()))
                .table(Table.convergence("indices", history))
                .build();
    }
}
