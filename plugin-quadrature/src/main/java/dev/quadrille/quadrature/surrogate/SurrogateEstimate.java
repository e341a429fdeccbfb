package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.estimator.Table;
import java.util.List;
import java.util.stream.IntStream;

/** Integrates a finished surrogate, and adds what else it gives for free. */
final class SurrogateEstimate {
    /** A surrogate that failed is not worth more evaluations than this. */
    private static final long EVALUATIONS_IF_FAILED = 200_000;

    private final RunContext run;
    private final SurrogateRun surrogate;
    private final SurrogateRun.Outcome outcome;

    SurrogateEstimate(RunContext run, SurrogateRun surrogate, SurrogateRun.Outcome outcome) {
        this.run = run;
        this.surrogate = surrogate;
        this.outcome = outcome;
    }

    Estimate integrate(PosteriorEstimator integrator, NestedRun inner) {
        double tolerance = run.goal().tolerance();
        boolean passed = outcome.stop() == Estimate.Stop.TOLERANCE_MET;
        if (passed) {
            inner.withTolerance(outcome.margin().roomIn(tolerance));
        } else {
            // One that only ran out of solves is often far better than its unchecked claim.
            double share = outcome.stop() == Estimate.Stop.UNSUITED ? 0.3 : 1e-3;
            inner.withTolerance(Math.min(
                            0.03, share * Math.max(tolerance, outcome.margin().bound())))
                    .withBudget(EVALUATIONS_IF_FAILED);
        }
        Estimate integral = integrator.estimate(inner);
        String explanation = outcome.explanation() + ".";
        Estimate.Stop stop = outcome.stop();
        if (passed) {
            explanation += integral.converged()
                    ? " " + integral.explanation()
                    : " But it could not be integrated to the tolerance within the limit on work; raise the tolerance.";
            explanation += surrogate.focus().approximation().isComplete() ? "" : " " + Approximation.INCOMPLETE;
            stop = integral.converged() && surrogate.focus().approximation().isComplete()
                    ? stop
                    : Estimate.Stop.LIMIT_REACHED;
        }
        double error = outcome.margin().with(integral.errorEstimate());
        Estimate.Builder estimate = Estimate.builder(stop, explanation, error)
                .logZ(integral.logZ())
                .parameters(integral.parameters())
                .predictions(integral.predictions());
        Audit.Verdict correction = outcome.correction();
        if (correction != null) {
            correct(estimate, integral, correction);
        }
        List<Sample> samples = integral.samples().isEmpty() ? sample() : integral.samples();
        estimate.samples(samples).centres(surrogate.focus().approximation().centres());
        estimate.fitted(surrogate.interpolant().fitted(samples));
        ByProducts.add(estimate, run, surrogate);
        estimate.sobol(Sobol.of(
                surrogate.interpolant(),
                surrogate.audit().errorsOverPrior(surrogate.focus().standIn())));
        SavedSurrogate.of(run.problem(), surrogate.interpolant(), surrogate.audit())
                .attachTo(estimate, run.problem());
        integral.facts().forEach(estimate::fact);
        if (passed) {
            addBestFit(estimate);
        }
        surrogate.history().add(new double[] {
            surrogate.interpolant().indices().size(),
            (double) run.evaluator().solves(),
            estimate.build().logZ(),
            error
        });
        integral.tables().stream()
                .filter(table -> !table.name().equals(Table.CONVERGENCE))
                .forEach(estimate::table);
        return estimate.table(Table.convergence("indices", surrogate.history())).build();
    }

    /** The surrogate serves as a control variate. */
    private static void correct(Estimate.Builder estimate, Estimate integral, Audit.Verdict audit) {
        Estimate expected = audit.expected()
                .describe(Estimate.builder(integral.stop(), "", 0))
                .build();
        Estimate found =
                audit.found().describe(Estimate.builder(integral.stop(), "", 0)).build();
        estimate.logZ(integral.logZ()
                        + Math.log(audit.found().mass() / audit.expected().mass()))
                .parameters(corrected(integral.parameters(), expected.parameters(), found.parameters()))
                .predictions(corrected(integral.predictions(), expected.predictions(), found.predictions()));
    }

    private static List<Moments> corrected(List<Moments> moments, List<Moments> expected, List<Moments> found) {
        return IntStream.range(0, moments.size())
                .mapToObj(q -> new Moments(
                        moments.get(q).mean()
                                + found.get(q).mean()
                                - expected.get(q).mean(),
                        Math.sqrt(Math.max(
                                0,
                                Math.pow(moments.get(q).std(), 2)
                                        + Math.pow(found.get(q).std(), 2)
                                        - Math.pow(expected.get(q).std(), 2)))))
                .toList();
    }

    private List<Sample> sample() {
        StandIn standIn = surrogate.focus().standIn();
        return Sample.of(
                standIn,
                surrogate
                        .focus()
                        .approximation()
                        .sample(Sample.wanted(standIn), standIn.run(), run.random("surrogate samples")));
    }

    private void addBestFit(Estimate.Builder estimate) {
        Focus focus = surrogate.focus();
        if (run.evaluator().remaining() > 0) {
            Approximator.in(run).ifPresent(approximator -> {
                double[] best = approximator.bestFit(
                        focus.standIn().run(), focus.approximation().centres());
                estimate.bestFit(new Draw(
                        best,
                        run.evaluator()
                                .solve(Points.of(run.problem().prior(), new double[][] {best}))
                                .getFirst(),
                        0));
            });
        }
    }
}
