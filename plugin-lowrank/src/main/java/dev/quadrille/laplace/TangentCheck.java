package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.MomentSums;
import dev.quadrille.numerics.probability.Normal;
import dev.quadrille.numerics.probability.Quantity;
import dev.quadrille.numerics.probability.Scatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Measures how far a tangent's posterior is from the model's. The same draws are weighted by both, so the noise in the
 * differences is as small as they are, and nothing for a linear model.
 */
final class TangentCheck {
    private static final int REPLICATES = 16;
    private static final double STANDARD_ERRORS = 3;
    /** Fewer draws can refute an approximation, but not bear it out. */
    private static final int LEAST_DRAWS = 256;

    private static final int MOST_DRAWS = 8192;
    private static final double HUGE_MISFIT = 1e14;

    /**
     * @param bound on the largest controlled error, in the units of the tolerance
     * @param least what that error is at least
     * @param noise the part of the bound that more draws would shrink
     * @param logZ what the model adds to the tangent's log Z
     * @param moments the largest difference in a controlled mean or standard deviation
     * @param effective the number of equally weighted draws that these are worth
     */
    record Verdict(int draws, double bound, double least, double noise, double logZ, double moments, double effective) {
        boolean passes(double tolerance) {
            return draws >= LEAST_DRAWS && bound <= tolerance && effective >= LEAST_DRAWS / 8.0;
        }
    }

    private record Pair(int replicate, Draw found, Draw expected) {}

    private final RunContext run;
    private final Problem problem;
    private final Tangent tangent;
    private final Approximation proposal;
    private final RandomGenerator random;
    private final List<Draw> kept = new ArrayList<>();
    private final MomentSums[] found = new MomentSums[REPLICATES];
    private final MomentSums[] expected = new MomentSums[REPLICATES];
    /** Each side's weights are relative to its heaviest draw of the first round. */
    private double foundShift;

    private double expectedShift;
    private double foundSquares;
    private int draws;

    /** @param proposal it should cover all of the model's posterior */
    TangentCheck(RunContext run, Tangent tangent, Approximation proposal) {
        this.run = run;
        this.tangent = tangent;
        this.proposal = proposal;
        problem = run.problem();
        random = run.random("laplace check");
        MomentSums about = new MomentSums(problem, tangent.origin());
        Arrays.setAll(found, _ -> about.empty());
        Arrays.setAll(expected, _ -> about.empty());
    }

    /** Draws until the tolerance is plainly met, plainly missed or out of reach. Empty if the budget allows no draws. */
    Optional<Verdict> decide(double tolerance) {
        Optional<Verdict> last = Optional.empty();
        for (int rounds = 1; extend(rounds); rounds = Math.max(1, draws / drawsPerRound())) {
            Verdict verdict = assess();
            last = Optional.of(verdict);
            run.progress(verdict.bound());
            boolean hopeless =
                    verdict.least() > tolerance || !(draws * Math.pow(verdict.noise() / tolerance, 2) < MOST_DRAWS);
            if (verdict.passes(tolerance)
                    || 2 * draws > MOST_DRAWS
                    || (hopeless && (tangent.coversPredictions() || draws >= LEAST_DRAWS))) {
                break;
            }
        }
        return last;
    }

    /** The predictions of the model itself under the tangent's posterior. */
    List<Moments> predictions() {
        return total(expected)
                .describe(Estimate.builder(Estimate.Stop.LIMIT_REACHED, "", 0))
                .build()
                .predictions();
    }

    /** The first draws, weighted as the tangent's posterior. */
    List<Draw> kept() {
        return kept;
    }

    /** Even, since every other draw is widened. */
    private int drawsPerReplicate(int chart) {
        return 2 * (int) Math.ceil(2 * proposal.share(chart));
    }

    private int drawsPerRound() {
        return REPLICATES
                * IntStream.range(0, proposal.charts())
                        .map(this::drawsPerReplicate)
                        .sum();
    }

    private boolean extend(int rounds) {
        int done = 0;
        while (done < rounds && run.evaluator().remaining() >= (long) drawsPerRound() * proposal.mostSolvesPerDraw()) {
            List<Pair> pairs = new ArrayList<>();
            IntStream.range(0, proposal.charts()).forEach(chart -> draw(chart, pairs));
            if (draws == 0) {
                foundShift =
                        Draws.heaviest(pairs.stream().map(Pair::found).toList()).logWeight();
                expectedShift = Draws.heaviest(
                                pairs.stream().map(Pair::expected).toList())
                        .logWeight();
            }
            pairs.forEach(this::add);
            done++;
        }
        return done > 0;
    }

    /** Half of the inputs are wider than their law, so that few draws see the tails too. */
    private void draw(int chart, List<Pair> pairs) {
        JointLaw prior = problem.prior();
        int each = drawsPerReplicate(chart);
        double variance = 1 + 3 / Math.sqrt(Math.max(1, prior.dimension()));
        double[][] inputs = new double[REPLICATES * each][prior.dimension()];
        double[] logFactors = new double[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            double scale = i % 2 == 0 ? 1 : Math.sqrt(variance);
            double logWide = 0;
            double logVariance = Math.log(variance);
            for (int j = 0; j < prior.dimension(); j++) {
                boolean normal = proposal.input(prior, chart, j) == StandardVariable.NORMAL;
                double input = normal ? scale * random.nextGaussian() : random.nextDouble(-1, 1);
                inputs[i][j] = input;
                logWide += normal ? (input * input * (1 - 1 / variance) - logVariance) / 2 : 0;
            }
            logFactors[i] = Math.log(2 * proposal.share(chart) / each) - Normal.logSum(0, logWide);
        }
        List<Draw> drawn = proposal.draw(chart, inputs, run.evaluator());
        for (int i = 0; i < inputs.length; i++) {
            Draw draw = drawn.get(i).scaled(logFactors[i]);
            Solution linear = tangent.at(draw.standard());
            // A huge misfit has swallowed the digits of the proposal's density. The prior's stands in for it.
            double logWeight = draw.solution().misfit() < HUGE_MISFIT
                    ? draw.logWeight() + draw.solution().misfit() - linear.misfit()
                    : logFactors[i] - linear.misfit();
            pairs.add(new Pair(
                    i / each,
                    draw,
                    new Draw(draw.standard(), tangent.coversPredictions() ? linear : draw.solution(), logWeight)));
        }
    }

    private void add(Pair pair) {
        double weight = Math.exp(pair.found().logWeight() - foundShift);
        foundSquares += weight * weight;
        found[pair.replicate()].add(
                weight, pair.found().standard(), pair.found().solution().outputs());
        expected[pair.replicate()].add(
                Math.exp(pair.expected().logWeight() - expectedShift),
                pair.expected().standard(),
                pair.expected().solution().outputs());
        draws++;
        if (!tangent.coversPredictions() && kept.size() < Sample.wanted(problem)) {
            kept.add(pair.expected());
        }
    }

    private static MomentSums total(MomentSums[] replicates) {
        MomentSums total = replicates[0].empty();
        Arrays.stream(replicates).forEach(replicate -> total.add(1, replicate));
        return total;
    }

    private Verdict assess() {
        Goal goal = run.goal();
        MomentSums base = total(expected);
        double mass = total(found).mass();
        double ratio = mass / base.mass();
        double logZ = Math.log(ratio) + foundShift - expectedShift;
        Scatter differences = base.errors(
                goal, REPLICATES, r -> base.empty().add(1 / ratio, found[r]).add(-1, expected[r]));
        DoubleUnaryOperator largest = standardErrors -> {
            double[] bounds = differences.bounds(standardErrors);
            bounds[0] += Math.abs(logZ) * Quantity.evidenceWeight(goal);
            return Scatter.largest(bounds);
        };
        Goal predictions = new Goal(goal.tolerance(), Set.of(Goal.Control.PREDICTIONS), 1, 1, 0);
        double sampling = tangent.coversPredictions() || !goal.controls(Goal.Control.PREDICTIONS)
                ? 0
                : base.errorBound(predictions, List.of(expected), STANDARD_ERRORS);
        return new Verdict(
                draws,
                largest.applyAsDouble(STANDARD_ERRORS) + sampling,
                largest.applyAsDouble(-STANDARD_ERRORS),
                STANDARD_ERRORS * differences.largestStandardError() + sampling,
                logZ,
                Scatter.largest(differences.bounds(0)),
                mass * mass / foundSquares);
    }
}
