package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.MomentSums;
import dev.quadrille.numerics.probability.Scatter;
import dev.quadrille.numerics.probability.UnseenTails;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Doubles the particles of independent tempering runs until these agree to the tolerance. */
final class SmcRun {
    static final int REPLICATES = 16;

    private static final double STANDARD_ERRORS = 3;
    private static final int PILOT_LENGTH = 32;
    private static final int LEAST_PILOT_LENGTH = 4;
    private static final int FIRST_LENGTH = 8;
    /** A run's particles take at most about so many numbers; beyond that, runs are repeated. */
    private static final int MOST_NUMBERS = 1 << 21;

    private static final int MOST_LENGTH = 1024;
    /** Where a few replicates carry most of Z, their spread says little of the error. */
    private static final double MOST_SPREAD = 0.2;

    private static final int SCOUTS = 512;

    private final RunContext run;
    private final Problem problem;
    private final Approximation approximation;
    private final UnseenTails tails = new UnseenTails();
    private final List<double[]> history = new ArrayList<>();
    private final List<MomentSums> replicates = new ArrayList<>();
    /** The replicates' weights are relative to exp(shift). */
    private double shift = -Double.MAX_VALUE;

    private long totalLength;
    private List<Draw> kept = List.of();

    /** One run's sums, with the mass 1, and a few equally weighted draws. */
    private record Outcome(double logZ, MomentSums sums, List<Draw> kept) {}

    SmcRun(RunContext run, Approximation approximation) {
        this.run = run;
        this.approximation = approximation;
        problem = run.problem();
    }

    Estimate estimate() {
        Evaluator evaluator = run.evaluator();
        // All replicates can miss the same narrow mode. Searches find it, if they have not been made yet.
        Optional<Approximation> witness = run.settings().get(Proposal.SETTING) == Proposal.PRIOR
                ? Optional.of(Approximation.of(run))
                : Optional.empty();
        Optional<List<Draw>> scouts = witness.map(this::scout);
        long before = evaluator.solves();
        int pilotLength = pilotLength();
        Tempering pilot = new Tempering(run, approximation, run.random("smc pilot"), pilotLength);
        Optional<List<Ensemble.Kernel>> plan = pilot.plan(approximation.isPrior(problem.prior()), () -> {
            run.progress(Double.NaN);
            return !evaluator.isSurrogate() || evaluator.remaining() > 0;
        });
        if (plan.isEmpty()) {
            return Verdicts.tooFewSolves().build();
        }
        List<Ensemble.Kernel> stages = plan.get();
        MomentSums about = new MomentSums(problem, Draws.heaviest(pilot.draws())).withKnownParameters();
        Stream.generate(about::empty).limit(REPLICATES).forEach(replicates::add);
        Outcome first = summarise(pilot.draws(), about, run.random("smc pilot samples"));
        kept = first.kept();
        Estimate.Builder estimate = first.sums()
                .describe(Estimate.builder(
                        Estimate.Stop.BUDGET_SPENT,
                        "The budget allowed only the pilot run, whose error is unknown; raise max-solves.",
                        Double.POSITIVE_INFINITY))
                .logZ(first.logZ());
        double solvesPerLength = (double) (evaluator.solves() - before) / pilotLength;
        while (estimate.build().stop() == Estimate.Stop.BUDGET_SPENT) {
            // The last batch must be affordable at its worst, and the cost of a draw varies.
            double spare = 0.95 * (double) (evaluator.remaining() - solvesPerBatch());
            int length = (int) Math.min(Math.min(longest(), spare / REPLICATES / solvesPerLength), (double)
                    Math.max(FIRST_LENGTH, totalLength));
            if (length < Math.max(2, Math.min(longest(), totalLength) / 8) || !extend(stages, length, about)) {
                break;
            }
            estimate = assess(stages.size() + 1, witness.orElse(approximation), scouts);
        }
        List<double[]> temperatures = stages.stream()
                .map(stage -> new double[] {stage.temperature(), stage.step()})
                .toList();
        return estimate.draws(problem, kept)
                .table(Table.convergence("particles", history))
                .table(new Table("tempering", List.of("temperature", "stepSize"), temperatures))
                .build();
    }

    /** None if the budget does not allow them. */
    private List<Draw> scout(Approximation searched) {
        return 2L * SCOUTS * searched.mostSolvesPerDraw() <= run.evaluator().remaining()
                ? searched.sample(SCOUTS, run, run.random("smc scouts"))
                : List.of();
    }

    private long solvesPerBatch() {
        return (long) Tempering.chains(run) * approximation.mostSolvesPerDraw();
    }

    /** The most states in a chain that the memory allows. */
    private int longest() {
        int numbers = 2 * problem.prior().dimension() + problem.observations() + problem.predictions() + 1;
        return Math.max(FIRST_LENGTH, Math.min(MOST_LENGTH, MOST_NUMBERS / Tempering.chains(run) / numbers));
    }

    /** Long enough for a regression on all variables, unless that would leave the replicates too little. */
    private int pilotLength() {
        int wanted = Math.min(
                longest(),
                Math.max(
                        PILOT_LENGTH,
                        approximation.isPrior(problem.prior()) ? problem.prior().dimension() : 0));
        return (int) Math.max(
                LEAST_PILOT_LENGTH, Math.min(wanted, run.evaluator().remaining() / solvesPerBatch() / REPLICATES));
    }

    /** Adds a run to each replicate, weighted by its size and its Z. False if the solves ran out on the way. */
    private boolean extend(List<Ensemble.Kernel> stages, int length, MomentSums about) {
        long[] seeds = run.random("smc " + totalLength).longs(REPLICATES).toArray();
        List<Outcome> outcomes = run
                .forEachTask(REPLICATES, r -> {
                    RandomGenerator random = new SplittableRandom(seeds[r]);
                    return new Tempering(run, approximation, random, length)
                            .follow(stages)
                            .map(draws -> summarise(draws, about, random));
                })
                .stream()
                .flatMap(Optional::stream)
                .toList();
        if (outcomes.size() < REPLICATES) {
            return false;
        }
        double larger = Math.max(
                shift, outcomes.stream().mapToDouble(Outcome::logZ).max().orElseThrow());
        for (int r = 0; r < REPLICATES; r++) {
            Outcome outcome = outcomes.get(r);
            replicates.set(
                    r,
                    about.empty()
                            .add(Math.exp(shift - larger), replicates.get(r))
                            .add(length * Math.exp(outcome.logZ() - larger), outcome.sums()));
        }
        shift = larger;
        totalLength += length;
        List<Draw> fresh =
                outcomes.stream().flatMap(outcome -> outcome.kept().stream()).toList();
        kept = fresh.size() >= kept.size() ? fresh : kept;
        return true;
    }

    private Outcome summarise(List<Draw> draws, MomentSums about, RandomGenerator random) {
        double[] weights = Draws.weights(draws);
        MomentSums sums = about.empty();
        for (int i = 0; i < weights.length; i++) {
            sums.add(
                    weights[i], draws.get(i).standard(), draws.get(i).solution().outputs());
        }
        double logZ = Draws.logMass(draws);
        int count = Math.min(draws.size(), Sample.wanted(problem) / REPLICATES);
        return new Outcome(
                logZ,
                sums,
                Arrays.stream(Draws.resample(weights, count, random))
                        .mapToObj(i ->
                                new Draw(draws.get(i).standard(), draws.get(i).solution(), logZ))
                        .toList());
    }

    private Estimate.Builder assess(int stages, Approximation searched, Optional<List<Draw>> scouts) {
        MomentSums total = replicates.getFirst().empty();
        replicates.forEach(replicate -> total.add(1, replicate));
        Scatter masses = new Scatter(1);
        replicates.forEach(replicate -> masses.add(1 / total.mass(), new double[] {replicate.mass()}));
        double error = Math.max(
                total.errorBound(run.goal(), replicates, STANDARD_ERRORS),
                tails.bound(run.goal(), total, replicates, (double) totalLength));
        if (STANDARD_ERRORS * masses.largestStandardError() > MOST_SPREAD) {
            error = Math.max(error, Math.nextUp(run.goal().tolerance()));
        }
        double logZ = Math.log(total.mass() / REPLICATES / (double) totalLength) + shift;
        long particles = totalLength * REPLICATES * Tempering.chains(run);
        history.add(new double[] {(double) particles, (double) run.evaluator().solves(), logZ, error});
        run.progress(error);
        String account = String.format(
                Locale.ROOT,
                "%d replicates of %,d particles in all, tempered in %d %s, agree to %.1e",
                REPLICATES,
                particles,
                stages,
                stages == 1 ? "stage" : "stages",
                error);
        Estimate.Builder estimate = Verdicts.of(run, searched, account, error);
        if (estimate.build().converged()
                && scouts.filter(draws -> draws.isEmpty() || contradict(draws, total, logZ))
                        .isPresent()) {
            estimate = Estimate.builder(
                    Estimate.Stop.UNSUITED,
                    account
                            + ", but draws about the modes that searches found do not confirm them; leave proposal out.",
                    error);
        }
        return total.describe(estimate).logZ(logZ);
    }

    /** Whether independent draws put Z or a moment elsewhere, beyond the tolerance and their own noise. */
    private boolean contradict(List<Draw> scouts, MomentSums total, double logZ) {
        Scatter differences = total.errors(run.goal(), scouts.size(), i -> {
            Draw draw = scouts.get(i);
            MomentSums part = total.empty().add(-1.0 / scouts.size(), total);
            part.add(
                    total.mass() * Math.exp(draw.logWeight() - logZ),
                    draw.standard(),
                    draw.solution().outputs());
            return part;
        });
        return Scatter.largest(differences.bounds(-STANDARD_ERRORS))
                > run.goal().tolerance();
    }
}
