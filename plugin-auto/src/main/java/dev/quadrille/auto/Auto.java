package dev.quadrille.auto;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * The estimator {@code auto}. It builds a surrogate and integrates that; where no surrogate will do, it integrates the
 * model itself about the modes that the surrogate showed. It knows the others by type alone, and does without any that
 * is missing.
 */
@Component
public final class Auto implements PosteriorEstimator {
    private static final int RANK = 99;
    /** An estimator that ranks this high for a problem is made for it, and is left to it. */
    private static final int SPECIALIST = 50;
    /** Below this tolerance sampling is seldom the quicker way. */
    private static final double LEAST_SAMPLED_TOLERANCE = 3e-4;
    /** The integrators take turns, with the solves divided by these numbers. */
    private static final int[] TRIAL_SHARES = {250, 40, 1};

    private static final long LEAST_TRIAL = 3000;
    /** One whose error is this many times the other's is not tried again. */
    private static final double HOPELESS = 30;

    @Override
    public String type() {
        return "auto";
    }

    @Override
    public String summary() {
        return "Chooses among the installed estimators, and says what it did. The default.";
    }

    @Override
    public int rank(Problem problem) {
        return RANK;
    }

    @Override
    public Estimate estimate(RunContext run) {
        PosteriorEstimator best = others(run)
                .max(Comparator.comparingInt(estimator -> estimator.rank(run.problem())))
                .orElseThrow(() -> run.settings()
                        .origin()
                        .error("is left to auto, but no other estimator is installed; add a bundle that provides one"));
        Optional<PosteriorEstimator> surrogate =
                find(run, "surrogate").filter(estimator -> estimator.rank(run.problem()) > 0);
        if (best.rank(run.problem()) >= SPECIALIST
                || run.problem() instanceof FieldProblem
                || run.problem().prior().dimension() == 0) {
            return told("Chose " + best.type() + ". ", best.estimate(new NestedRun(run)));
        }
        if (surrogate.isEmpty() || run.evaluator().isSurrogate()) {
            return integrate(run, Approximation.of(run), best);
        }
        Estimate first = surrogate.get().estimate(new NestedRun(run));
        if (first.stop() != Estimate.Stop.UNSUITED) {
            return told("Chose surrogate. ", first);
        }
        Estimate second = integrate(run, Approximation.of(run, first.centres(), Approximator.Search.THOROUGH), best);
        return second.converged() || second.errorEstimate() < first.errorEstimate()
                ? told(
                        first.explanation()
                                + " Chose the model itself, starting from the modes that the surrogate showed. ",
                        second)
                : told("Integrating the model itself did no better than the surrogate. ", first);
    }

    /** Tries quadrature and sampling in turn on growing budgets: first the likelier, and then the one that got further. */
    private static Estimate integrate(RunContext run, Approximation approximation, PosteriorEstimator fallback) {
        boolean smooth = run.evaluator().isSurrogate();
        boolean quadratureFirst = run.goal().tolerance() < LEAST_SAMPLED_TOLERANCE
                || (smooth && approximation.smooth().isPrior(run.problem().prior()));
        List<PosteriorEstimator> integrators = (quadratureFirst
                        ? Stream.of("laplace-smolyak", "qmc")
                        : Stream.of("qmc", "laplace-smolyak"))
                .flatMap(type -> find(run, type).stream())
                .toList();
        if (integrators.size() < 2) {
            return attempt(
                            run,
                            integrators.isEmpty() ? fallback : integrators.get(0),
                            approximation,
                            run.evaluator().remaining())
                    .estimate();
        }
        List<Attempt> attempts = new ArrayList<>();
        long total = run.evaluator().remaining();
        for (int round = 0; round < TRIAL_SHARES.length; round++) {
            int share = TRIAL_SHARES[round];
            int before = attempts.size();
            for (PosteriorEstimator integrator : integrators) {
                attempts.add(attempt(
                        run,
                        integrator,
                        approximation,
                        Math.max(LEAST_TRIAL + 200L * approximation.mostSolvesPerDraw(), total / share)));
                if (Collections.min(attempts).estimate().converged()
                        || run.evaluator().remaining() == 0) {
                    return Collections.min(attempts).estimate();
                }
            }
            double least = Collections.min(attempts).estimate().errorEstimate();
            integrators = attempts.subList(before, attempts.size()).stream()
                    .filter(tried ->
                            tried.estimate().stop() == Estimate.Stop.BUDGET_SPENT && approximation.isComplete())
                    // Where sampling can reach the tolerance it goes first, since a grid's unchecked error may flatter
                    // it.
                    .filter(tried -> isSamplingThatMayDo(tried, run)
                            || !(tried.estimate().errorEstimate() > HOPELESS * least))
                    .sorted(Comparator.comparing((Attempt tried) -> !isSamplingThatMayDo(tried, run))
                            .thenComparing(Comparator.naturalOrder()))
                    .map(Attempt::integrator)
                    .toList();
            // Sampling's error falls predictably, so a near miss needs only more of the same.
            double reach = Math.sqrt(share) * run.goal().tolerance();
            if (attempts.subList(before, attempts.size()).stream()
                    .anyMatch(tried ->
                            isSamplingThatMayDo(tried, run) && tried.estimate().errorEstimate() < reach)) {
                round = Math.max(round, TRIAL_SHARES.length - 2);
            }
        }
        return Collections.min(attempts).estimate();
    }

    private static boolean isSamplingThatMayDo(Attempt attempt, RunContext run) {
        return attempt.integrator().type().equals("qmc") && run.goal().tolerance() >= LEAST_SAMPLED_TOLERANCE;
    }

    /** The better is the lesser. */
    private record Attempt(PosteriorEstimator integrator, Estimate estimate) implements Comparable<Attempt> {
        @Override
        public int compareTo(Attempt other) {
            int order = Boolean.compare(other.estimate.converged(), estimate.converged());
            return order != 0 ? order : Double.compare(estimate.errorEstimate(), other.estimate.errorEstimate());
        }
    }

    private static Attempt attempt(
            RunContext run, PosteriorEstimator integrator, Approximation approximation, long solves) {
        Estimate estimate =
                integrator.estimate(new NestedRun(run).with(approximation).withBudget(solves));
        return new Attempt(integrator, told("It was integrated by " + integrator.type() + ". ", estimate));
    }

    private static Estimate told(String opening, Estimate estimate) {
        return estimate.retold(estimate.stop(), opening + estimate.explanation())
                .build();
    }

    private static Stream<PosteriorEstimator> others(RunContext run) {
        return run.plugins(PosteriorEstimator.class).stream().filter(estimator -> !(estimator instanceof Auto));
    }

    private static Optional<PosteriorEstimator> find(RunContext run, String type) {
        return others(run).filter(estimator -> estimator.type().equals(type)).findFirst();
    }
}
