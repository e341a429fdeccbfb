package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.model.Fact;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.FieldMoments;
import dev.quadrille.numerics.probability.MomentSums;
import dev.quadrille.numerics.probability.UnseenTails;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Doubles the length of independent chains until they have mixed and agree to the tolerance. */
final class McmcRun {
    private static final int CHAINS_IN_BATCH = 32;
    /** On a surrogate there are so many batches of chains, whatever the number of threads. */
    private static final int BATCHES = 4;

    private static final int FIRST_STEPS = 32;
    private static final double STANDARD_ERRORS = 3;
    private static final double MIXED = 1.01;
    /** Above this R-hat, all steps so far count as warm-up. */
    private static final double UNSETTLED = 1.1;

    private final RunContext run;
    private final Problem problem;
    private final Approximation approximation;
    private final int width;
    private final UnseenTails tails = new UnseenTails();
    private final List<double[]> history = new ArrayList<>();
    private final List<double[]> mixing = new ArrayList<>();
    private List<Chains> batches = List.of();
    private long steps;

    McmcRun(RunContext run, Approximation approximation) {
        this.run = run;
        this.approximation = approximation;
        problem = run.problem();
        width = Math.max(
                CHAINS_IN_BATCH, run.evaluator().isSurrogate() ? 0 : run.goal().batchWidth());
    }

    Estimate estimate() {
        Estimate.Builder estimate = Verdicts.tooFewSolves();
        long before = run.evaluator().solves();
        batches = IntStream.range(0, run.evaluator().isSurrogate() ? BATCHES : 1)
                .mapToObj(batch -> new Ensemble(run, approximation, run.random("mcmc " + batch)))
                .flatMap(ensemble -> ensemble.begin(width).map(walkers -> new Chains(ensemble, walkers)).stream())
                .toList();
        if (batches.isEmpty()) {
            return estimate.build();
        }
        steps = 1;
        MomentSums about = new MomentSums(
                        problem,
                        Draws.heaviest(batches.getFirst().walkers().stream()
                                .map(Walker::draw)
                                .toList()))
                .withKnownParameters();
        List<MomentSums> earlier = List.of();
        for (long length = FIRST_STEPS; estimate.build().stop() == Estimate.Stop.BUDGET_SPENT; length *= 2) {
            double solvesPerStep = (double) (run.evaluator().solves() - before) / (double) steps;
            long affordable = (long) ((double) run.evaluator().remaining() / solvesPerStep);
            long stretch = Math.min(length, earlier.isEmpty() ? affordable / 3 : affordable);
            if (stretch < length / 8) {
                break;
            }
            if (earlier.isEmpty()) {
                run.forEachTask(batches.size(), batch -> {
                    batches.get(batch).warmUp(stretch);
                    return batch;
                });
                steps += stretch;
                earlier = advance(stretch, about).sums();
            }
            Chains.Stretch later = advance(stretch, about);
            if (later.sums().getFirst().mass() < (double) stretch / 2) {
                break;
            }
            Mixing mixed = Mixing.of(
                    problem,
                    run.goal(),
                    Stream.concat(earlier.stream(), later.sums().stream()).toList());
            for (int i = 0; i < earlier.size(); i++) {
                earlier.get(i).add(1, later.sums().get(i));
            }
            estimate = assess(earlier, mixed).draws(problem, later.kept());
            // Starting afresh is pointless where the budget allows no longer chains.
            boolean restarts = mixed.rHat() > UNSETTLED && affordable > 9 * length;
            earlier = restarts ? List.of() : earlier;
        }
        estimate.table(Table.convergence("steps", history))
                .table(new Table("mixing", List.of("steps", "stepSize", "rHat", "effectiveSampleSize"), mixing));
        return FieldMoments.move(problem, estimate).build();
    }

    private Chains.Stretch advance(long length, MomentSums about) {
        long spacing = 1 + (length * width * batches.size() - 1) / Sample.wanted(problem);
        List<Chains.Stretch> parts =
                run.forEachTask(batches.size(), batch -> batches.get(batch).advance(length, about, spacing));
        steps += length;
        return new Chains.Stretch(
                parts.stream().flatMap(part -> part.sums().stream()).toList(),
                parts.stream().flatMap(part -> part.kept().stream()).toList());
    }

    private Estimate.Builder assess(List<MomentSums> chains, Mixing mixed) {
        MomentSums total = chains.getFirst().empty();
        chains.forEach(chain -> total.add(1, chain));
        double error = Math.max(
                total.errorBound(run.goal(), chains, STANDARD_ERRORS),
                tails.bound(run.goal(), total, chains, total.mass()));
        double effective = Math.min(mixed.effectiveSize(), total.mass());
        history.add(new double[] {(double) steps, (double) run.evaluator().solves(), Double.NaN, error});
        mixing.add(new double[] {(double) steps, batches.getFirst().stepSize(), mixed.rHat(), effective});
        run.progress(error);
        String account = String.format(
                Locale.ROOT,
                "%d chains of %,.0f steps, with split R-hat %.3f and an effective sample size of %,.0f, agree in the moments to %.1e",
                chains.size(),
                chains.getFirst().mass(),
                mixed.rHat(),
                effective,
                error);
        Estimate.Builder estimate = mixed.rHat() <= MIXED || error > run.goal().tolerance()
                ? Verdicts.of(run, approximation, account, error)
                : Estimate.builder(
                        Estimate.Stop.BUDGET_SPENT,
                        account + ", but R-hat is above " + MIXED + "; raise max-solves.",
                        error);
        return total.describe(estimate)
                .fact(new Fact("mcmc.r-hat", mixed.rHat(), ""))
                .fact(new Fact("mcmc.effective-sample-size", effective, ""));
    }
}
