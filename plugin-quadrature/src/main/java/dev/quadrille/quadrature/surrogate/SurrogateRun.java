package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.quadrature.grid.BlindSpots;
import dev.quadrille.quadrature.grid.Forecast;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.LazyRefinement;
import dev.quadrille.quadrature.grid.Refinement;
import dev.quadrille.quadrature.grid.Sizes;
import dev.quadrille.quadrature.grid.Solver;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refines a surrogate until an {@link Audit} bears it out: first over the prior, then where its posterior lies.
 *
 * <p>An audit of n samples tolerates a root mean square error of about the root of n tolerances. So n grows with the
 * surrogate, and a rough model is served by more samples where more terms would do little.
 */
final class SurrogateRun {
    /** The surrogate's share of the tolerance. Where all of that is chance, the integrator gets as much. */
    static final double SHARE = 0.7;

    /** A surrogate is corrected if it would leave the integrator less of the tolerance than this. */
    private static final double LEAST_ROOM = 0.6;
    /** The share of its variance under the prior that the surrogate may miss before the posterior is sought. */
    private static final double FIRST_GLOBAL_ERROR = 1e-3;
    /** An audit's bound is about this many times the claimed error over the root of its size, until one is measured. */
    private static final double FIRST_AUDIT_FACTOR = 8;
    /** Beyond this, evaluating the surrogate costs more than most integrators can bear. */
    private static final int MOST_TERMS = 12_000;
    /** Refinement has stalled while the audit's noise keeps this share, and ends if it does until the terms have grown so. */
    private static final double STALLED = 0.5;

    private static final double PATIENCE = 2.5;
    /** An error this far above the claim points to something that the surpluses cannot see. */
    private static final double UNEXPLAINED = 8;

    /**
     * How it ended.
     *
     * @param correction the audit whose difference is to be added to the surrogate's results, if one is
     */
    record Outcome(Estimate.Stop stop, String explanation, Margin margin, Audit.@Nullable Verdict correction) {
        static Outcome failed(Estimate.Stop stop, String explanation, double error) {
            return new Outcome(stop, explanation, Margin.ofChance(error), null);
        }
    }

    private final RunContext run;
    private final double allowed;
    private final int scouts;
    private final Solver solver;
    private final Interpolant interpolant;
    private final IndexSet indices;
    private final LazyRefinement refinement;
    private final Audit audit;
    private final List<double[]> history = new ArrayList<>();

    private Focus focus;
    private Refinement.Step step = Refinement.Step.REFINED;
    private boolean byEvidence;
    private double auditFactor = FIRST_AUDIT_FACTOR;
    private double globalError = FIRST_GLOBAL_ERROR;
    private double claim = Double.POSITIVE_INFINITY;

    SurrogateRun(RunContext run, int scouts) {
        this.run = run;
        this.scouts = scouts;
        allowed = SHARE * run.goal().tolerance();
        solver = new Solver(run, 0);
        interpolant = new Interpolant(run, solver);
        indices = interpolant.indices();
        refinement = new LazyRefinement(interpolant.grid(), run.goal().batchWidth());
        audit = new Audit(run, solver);
        byEvidence = run.goal().control().equals(Set.of(Goal.Control.EVIDENCE));
        SavedSurrogate.named(run).ifPresent(saved -> {
            saved.restore(run, interpolant);
            audit.scouts().addAll(saved.scouts());
            audit.samples().addAll(saved.samples());
        });
        // A variable's curvature cannot be told from its slope, so both are measured.
        for (int level = 0; level < 2; level++) {
            for (int j = 0; j < indices.dimension() && interpolant.grid().room() > 0; j++) {
                Index below = level == 0
                        ? indices.root()
                        : Objects.requireNonNull(indices.root().child(j));
                if (below.child(j) == null) {
                    indices.add(below, j);
                }
            }
        }
        interpolant.grid().solveNewIndices();
        interpolant.update();
        int enough = 60 + 6 * indices.dimension();
        while (step == Refinement.Step.REFINED
                && indices.size() < enough
                && refinement.claim(Steering.global(interpolant, run.goal().controls(Goal.Control.PREDICTIONS)))
                        > FIRST_GLOBAL_ERROR) {
            step = refinement.refine(FIRST_GLOBAL_ERROR);
            interpolant.update();
        }
        focus = new Focus(
                run, interpolant, TabulatedLaw.of(run.problem().prior()), List.of(), Approximator.Search.BRIEF);
    }

    Outcome refine() {
        int samples = 0;
        double leastNoise = Double.POSITIVE_INFINITY;
        int termsThen = 0;
        while (true) {
            if (!refineUntilRipe()) {
                return Outcome.failed(
                        Estimate.Stop.UNSUITED, "The model is too rough for a polynomial to stand in for it", claim);
            }
            refocus(Approximator.Search.THOROUGH);
            assess();
            if (canRefine() && claim > 2 * target()) {
                continue;
            }
            // A surrogate that is better than it need be, as a saved one may be, needs fewer samples.
            samples = Math.max(Math.max(samples, scouts), (int)
                    (auditSize() * Math.min(1, Math.pow(claim / target(), 2))));
            if (!audit.gather(focus, samples, scouts / 3)) {
                return outOfSolves(claim, "was not checked");
            }
            Audit.Verdict verdict = audit.judge(focus);
            Optional<double[]> doubt = audit.doubt(interpolant, focus);
            double bound = verdict.leastBound();
            record(bound);
            if (bound <= allowed && doubt.isEmpty()) {
                return passed(verdict);
            }
            boolean stalled = verdict.noise() > STALLED * leastNoise;
            if (!stalled) {
                leastNoise = verdict.noise();
                termsThen = indices.size();
            }
            if (canRefine() && indices.size() < PATIENCE * termsThen + 100) {
                answerFailedAudit(verdict, doubt, stalled);
                continue;
            }
            double needed = Math.max(1.5 * samples, 1.2 * Math.pow(verdict.noise() / allowed, 2));
            if (doubt.isPresent()
                    || !(needed - samples <= (double) solver.remaining())
                    || needed > mostSamples()
                    || verdict.correctedBound() > 1) {
                return step == Refinement.Step.NO_ROOM
                        ? outOfSolves(bound, "failed its check")
                        : Outcome.failed(
                                Estimate.Stop.UNSUITED,
                                "The surrogate stopped improving before it passed its check",
                                doubt.isPresent() ? Math.max(1, bound) : bound);
            }
            samples = (int) Math.min(needed, 8.0 * samples);
        }
    }

    /** A correction reaches the moments but not the samples, so it is made only where it is needed. */
    private Outcome passed(Audit.Verdict verdict) {
        double tolerance = run.goal().tolerance();
        boolean corrects = verdict.correctedBound() <= allowed
                && !(verdict.margin().bound() <= allowed
                        && verdict.margin().roomIn(tolerance) >= LEAST_ROOM * tolerance);
        return new Outcome(
                Estimate.Stop.TOLERANCE_MET,
                String.format(
                        Locale.ROOT,
                        "A surrogate from %,d solves was %s with %,d more",
                        indices.size(),
                        corrects ? "corrected" : "confirmed",
                        audit.scouts().size() + audit.samples().size()),
                corrects ? Margin.ofChance(verdict.correctedBound()) : verdict.margin(),
                corrects ? verdict : null);
    }

    private Outcome outOfSolves(double error, String state) {
        return Outcome.failed(
                Estimate.Stop.BUDGET_SPENT,
                String.format(
                        Locale.ROOT,
                        "The budget of %,d solves is spent, and the surrogate %s; raise max-solves or the tolerance",
                        run.goal().maxSolves(),
                        state),
                error);
    }

    /** False if the error falls so slowly that no surrogate within the limit would even be near. */
    private boolean refineUntilRipe() {
        int focusedAt = indices.size();
        double claimed = assess();
        while (canRefine() && claim > target()) {
            step = refinement.refine(byEvidence ? target() : target() * target());
            interpolant.update();
            assess();
            if (claim > target() && (indices.size() >= 2 * focusedAt || claim < claimed / 1000)) {
                double rate = Math.log(claimed / claim) / Math.log((double) indices.size() / focusedAt);
                if (indices.size() > 300 + 10 * indices.dimension()
                        && claim * Math.pow((double) indices.size() / mostTerms(), 1.3 * Math.max(0, rate))
                                > hopeless()) {
                    return false;
                }
                refocus(Approximator.Search.BRIEF);
                focusedAt = indices.size();
                claimed = assess();
            }
        }
        return true;
    }

    /** An error at the largest size that even a large audit would not bear, and that other methods may well beat. */
    private double hopeless() {
        return Math.max(1e-3, allowed * Math.sqrt(mostSamples()) / auditFactor);
    }

    private void answerFailedAudit(Audit.Verdict verdict, Optional<double[]> doubt, boolean stalled) {
        double bound = verdict.leastBound();
        boolean unexplained =
                !byEvidence && bound > allowed && verdict.noise() > UNEXPLAINED * FIRST_AUDIT_FACTOR * claim;
        BlindSpots blindSpots = new BlindSpots(interpolant.grid());
        if (unexplained || doubt.isPresent()) {
            double[] importance = new Forecast(indices, sizes()).importance();
            blindSpots.addAround(
                    doubt.orElse(verdict.worst()), standard -> audit.errorAt(standard, interpolant, focus), importance);
        }
        if (unexplained || stalled) {
            blindSpots.addCheapest(Math.max(Math.min(run.goal().batchWidth(), Goal.USUAL_WIDTH), indices.size() / 6));
        }
        if (unexplained) {
            audit.retireSamples();
        } else if (bound > allowed && !byEvidence) {
            auditFactor = Math.max(
                    auditFactor, Math.min(10 * auditFactor, 1.3 * bound / allowed * auditFactor * claim / target()));
        }
        globalError /= doubt.isPresent() ? 30 : 1;
        byEvidence = false;
        interpolant.grid().solveNewIndices();
        interpolant.update();
        // At least one step, so that the next audit meets another surrogate.
        assess();
        step = refinement.refine(0);
        interpolant.update();
    }

    private boolean canRefine() {
        return step == Refinement.Step.REFINED && indices.size() < mostTerms();
    }

    private int mostTerms() {
        return Math.max(MOST_TERMS, 20 * indices.dimension());
    }

    /** More true solves than this are better spent on the model itself, where sampling gets slower with the dimension. */
    private int mostSamples() {
        return Math.min(200_000, 20_000 + 4000 * indices.dimension());
    }

    private int auditSize() {
        return Math.max(scouts, indices.size() / 2);
    }

    private double target() {
        return byEvidence ? allowed / 2 : allowed * Math.sqrt(auditSize()) / auditFactor;
    }

    private Sizes sizes() {
        return byEvidence
                ? Steering.evidence(interpolant, focus)
                : Steering.meanSquare(interpolant, focus, target() * target() / globalError);
    }

    private double assess() {
        double sum = refinement.claim(sizes());
        claim = byEvidence ? sum : Math.sqrt(sum);
        record(claim * allowed / target());
        return claim;
    }

    private void refocus(Approximator.Search search) {
        focus = new Focus(
                run, interpolant, focus.standIn().prior(), focus.approximation().centres(), search);
    }

    private void record(double error) {
        history.add(new double[] {indices.size(), (double) solver.solves(), Double.NaN, error});
        run.progress(error);
    }

    Focus focus() {
        return focus;
    }

    Interpolant interpolant() {
        return interpolant;
    }

    Solver solver() {
        return solver;
    }

    Audit audit() {
        return audit;
    }

    List<double[]> history() {
        return history;
    }
}
