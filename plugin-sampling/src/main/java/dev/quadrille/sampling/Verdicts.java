package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.RunContext;

/** How a sampler's run ends. */
final class Verdicts {
    private Verdicts() {}

    /** Whether even a round on a surrogate must break off. Only a stopped run may depend on the threads' timing. */
    static boolean isOver(RunContext run) {
        return run.stopping() && run.evaluator().remaining() == 0;
    }

    static Estimate.Builder tooFewSolves() {
        return Estimate.builder(
                Estimate.Stop.BUDGET_SPENT,
                "The budget leaves too few solves to begin sampling; raise max-solves.",
                Double.POSITIVE_INFINITY);
    }

    /** @param account a sentence, without its full stop, that ends in the error */
    static Estimate.Builder of(RunContext run, Approximation approximation, String account, double error) {
        if (!(error <= run.goal().tolerance())) {
            return Estimate.builder(
                    Estimate.Stop.BUDGET_SPENT, account + " only; raise max-solves or the tolerance.", error);
        }
        return approximation.isComplete()
                ? Estimate.builder(Estimate.Stop.TOLERANCE_MET, account + ".", error)
                : Estimate.builder(Estimate.Stop.LIMIT_REACHED, account + ". " + Approximation.INCOMPLETE, error);
    }
}
