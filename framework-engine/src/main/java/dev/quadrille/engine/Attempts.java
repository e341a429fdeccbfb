package dev.quadrille.engine;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.engine.evaluator.Abandoned;
import dev.quadrille.engine.evaluator.ParallelEvaluator;
import dev.quadrille.engine.evaluator.Watch;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Has the estimator estimate. If the run is stopped within a long batch, it has it estimate again, from the journal and up
 * to that batch, which works with any estimator that heeds its budget.
 */
final class Attempts {
    /** An estimator may plan further than one batch ahead, and then must be stopped earlier. */
    private static final int MOST_REWINDS = 4;

    /** An estimate, with the run that it was made in. */
    record Made(Run run, String estimator, Estimate estimate) {}

    private final Supplier<Run> runs;
    private final EstimatorChoice choice;
    private final ParallelEvaluator evaluator;
    private final Watch watch;

    /** @param runs begins a run, which may take solves of its own */
    Attempts(Supplier<Run> runs, EstimatorChoice choice, ParallelEvaluator evaluator, Watch watch) {
        this.runs = runs;
        this.choice = choice;
        this.evaluator = evaluator;
        this.watch = watch;
    }

    Made estimate() {
        Optional<Made> made = attempt();
        for (int rewinds = 0; made.isEmpty() && rewinds < MOST_REWINDS && evaluator.rewind(); rewinds++) {
            made = attempt();
        }
        if (made.isPresent() && !evaluator.wasCurtailed()) {
            return made.get();
        }
        String stopped = "The run was stopped " + watch.stoppedBy().orElseThrow();
        return made.map(early -> new Made(
                        early.run,
                        early.estimator,
                        early.estimate
                                .retold(
                                        Estimate.Stop.STOPPED,
                                        stopped + ". This is the estimate so far, and its error"
                                                + " is unchecked. To go on, run it again with --resume.")
                                .build()))
                .orElseGet(
                        () -> nothing(stopped + ", before it had an estimate. To go on, run it again with --resume."));
    }

    private Optional<Made> attempt() {
        try {
            Run run = runs.get();
            PosteriorEstimator estimator = choice.of(run.problem());
            Estimate estimate = estimator.estimate(run);
            evaluator.requireNoFailure();
            return Optional.of(new Made(run, estimator.type(), estimate));
        } catch (Abandoned _) {
            return Optional.empty();
        } catch (InputException e) {
            // An estimator may refuse a budget that is too small, as that of a stopped run is.
            if (evaluator.wasCurtailed()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private Made nothing(String explanation) {
        evaluator.curtail();
        return new Made(
                runs.get(),
                choice.type(),
                Estimate.builder(Estimate.Stop.STOPPED, explanation, Double.POSITIVE_INFINITY)
                        .build());
    }
}
