package dev.quadrille.auto;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import java.util.Comparator;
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
            return new Contest(run, Approximation.of(run)).decide(best);
        }
        Estimate first = surrogate.get().estimate(new NestedRun(run));
        if (first.stop() != Estimate.Stop.UNSUITED) {
            return told("Chose surrogate. ", first);
        }
        Estimate second =
                new Contest(run, Approximation.of(run, first.centres(), Approximator.Search.THOROUGH)).decide(best);
        return second.converged() || second.errorEstimate() < first.errorEstimate()
                ? told(
                        first.explanation()
                                + " Chose the model itself, starting from the modes that the surrogate showed. ",
                        second)
                : told("Integrating the model itself did no better than the surrogate. ", first);
    }

    static Estimate told(String opening, Estimate estimate) {
        return estimate.retold(estimate.stop(), opening + estimate.explanation())
                .build();
    }

    private static Stream<PosteriorEstimator> others(RunContext run) {
        return run.plugins(PosteriorEstimator.class).stream().filter(estimator -> !(estimator instanceof Auto));
    }

    static Optional<PosteriorEstimator> find(RunContext run, String type) {
        return others(run).filter(estimator -> estimator.type().equals(type)).findFirst();
    }
}
