package dev.quadrille.quadrature.cubature;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.numerics.probability.MomentSums;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Refines two partitions, which share no node, until each bounds its own error and they agree. */
final class CubatureRun {
    /** The cells of a partition take at most so many numbers. */
    private static final int MOST_NUMBERS = 1 << 25;

    private static final double MOST_UNWITNESSED = 0.2;

    private final RunContext run;
    private final Approximation approximation;
    private final int mostCells;

    CubatureRun(RunContext run, Approximation approximation) {
        this.run = run;
        this.approximation = approximation;
        mostCells = MOST_NUMBERS
                / (64
                        + 8 * run.problem().prior().dimension()
                        + 4 * run.problem().predictions());
    }

    Estimate estimate() {
        if (run.evaluator().remaining()
                < (long) (Witnesses.COUNT + approximation.charts()) * approximation.mostSolvesPerDraw()) {
            return Estimate.builder(
                            Estimate.Stop.BUDGET_SPENT,
                            "The budget leaves too few solves to begin; raise max-solves.",
                            Double.POSITIVE_INFINITY)
                    .build();
        }
        Witnesses witnesses = new Witnesses(run, approximation);
        Partition first = new Partition(run, witnesses, run.random("cubature"));
        Partition second = new Partition(run, witnesses, run.random("cubature check"));
        double tolerance = run.goal().tolerance();
        double target = tolerance;
        double error = Double.POSITIVE_INFINITY;
        List<double[]> history = new ArrayList<>();
        while (!(error <= tolerance) && (first.error() > second.error() ? first : second).refine(target, mostCells)) {
            double claim = Math.max(first.error(), second.error());
            MomentSums total = first.total();
            error = Math.max(
                    claim,
                    2
                            * total.gauge(run.goal())
                                    .applyAsDouble(total.empty().add(1, total).add(-1, second.total())));
            target = claim <= target ? claim / 4 : target;
            history.add(new double[] {
                first.size() + second.size(),
                (double) run.evaluator().solves(),
                Math.log(total.mass()) + witnesses.peak(),
                error
            });
            run.progress(error);
        }
        String account = String.format(
                Locale.ROOT, "Two partitions into %,d boxes in all agree to %.1e", first.size() + second.size(), error);
        Estimate.Builder estimate;
        if (!(error <= tolerance)) {
            boolean full = Math.max(first.size(), second.size()) >= mostCells;
            estimate = Estimate.builder(
                    full ? Estimate.Stop.LIMIT_REACHED : Estimate.Stop.BUDGET_SPENT,
                    account
                            + (full
                                    ? " only, and no more fit in memory; raise the tolerance."
                                    : " only; raise max-solves or the tolerance."),
                    error);
        } else if (run.evaluator().isSurrogate() && first.unwitnessed() > MOST_UNWITNESSED * tolerance) {
            // A polynomial can fit the data again far out, where the model does not.
            estimate = Estimate.builder(
                    Estimate.Stop.UNSUITED,
                    account + ", but they found mass where the surrogate was never checked; use another integrator.",
                    tolerance + first.unwitnessed());
        } else if (approximation.isComplete()) {
            estimate = Estimate.builder(Estimate.Stop.TOLERANCE_MET, account + ".", error);
        } else {
            estimate = Estimate.builder(Estimate.Stop.LIMIT_REACHED, account + ". " + Approximation.INCOMPLETE, error);
        }
        return first.total()
                .describe(estimate)
                .logZ(Math.log(first.total().mass()) + witnesses.peak())
                .table(Table.convergence("boxes", history))
                .build();
    }
}
