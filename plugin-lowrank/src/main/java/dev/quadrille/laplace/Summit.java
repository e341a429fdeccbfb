package dev.quadrille.laplace;

import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The posterior's highest point near some starts, with the tangent and the Hessian there.
 *
 * @param settled whether the search ended because it could gain no more
 */
record Summit(Tangent tangent, Hessian hessian, boolean settled) {
    /** The barrier is lowered by these steps, until it holds the point off a bound by next to nothing. */
    private static final double[] BARRIERS = {Penalty.BULK, 1e-2, 1e-4, 1e-6};

    /** Empty if the budget does not allow a tangent, or the model has none there. */
    static Optional<Summit> of(RunContext run, List<double[]> starts) {
        Problem problem = run.problem();
        long spare = run.evaluator().remaining() - Tangent.leastSolves(problem, run.evaluator());
        if (spare < 0) {
            return Optional.empty();
        }
        // A step of d standard deviations gains d^2 / 2.
        double gain = Math.clamp(Math.pow(run.goal().tolerance(), 2) / 2, 1e-10, 1e-4);
        Optional<Descent.End> end = climb(new NestedRun(run).withBudget(spare), starts, gain);
        Tangent tangent = new Tangent(
                problem, run.evaluator(), end.map(Descent.End::point).orElse(starts.getFirst()));
        if (!tangent.isFinite()) {
            return Optional.empty();
        }
        return Optional.of(new Summit(
                tangent,
                Hessian.of(tangent.whitenedRows()),
                end.filter(Descent.End::settled).isPresent()));
    }

    /** The best end of the searches that the budget allows. */
    static Optional<Descent.End> climb(RunContext run, List<double[]> starts, double lastGain) {
        Landscape landscape = new Landscape(run.problem(), run.evaluator());
        boolean bounded = IntStream.range(0, landscape.dimension()).anyMatch(landscape::isBounded);
        Penalty last = new Penalty(new double[landscape.dimension()], BARRIERS[BARRIERS.length - 1]);
        List<Descent.End> ends = new ArrayList<>();
        for (double[] start : starts) {
            double[] point = start;
            for (int stage = bounded ? 0 : BARRIERS.length - 1;
                    stage < BARRIERS.length && landscape.remaining() >= Descent.leastSolves(landscape);
                    stage++) {
                Descent.End end = Descent.from(
                        point,
                        landscape,
                        new Penalty(last.anchor(), BARRIERS[stage]),
                        Math.max(lastGain, 1e-4 * BARRIERS[stage]));
                ends.add(end);
                point = end.point();
            }
        }
        return ends.stream().min(Comparator.comparingDouble(end -> end.misfit() + last.value(landscape, end.point())));
    }
}
