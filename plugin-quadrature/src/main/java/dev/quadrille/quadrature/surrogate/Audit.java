package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.MomentSums;
import dev.quadrille.numerics.probability.Scatter;
import dev.quadrille.quadrature.grid.Scout;
import dev.quadrille.quadrature.grid.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Checks a surrogate with true solves. Those at its posterior's samples measure what its errors do to each result. Those
 * at scouts over the prior show whether it is good enough elsewhere to rule out further modes.
 */
final class Audit {
    private static final double STANDARD_ERRORS = 2.5;
    /** A correction leaves only its own noise, and the largest of many. */
    private static final double STANDARD_ERRORS_IF_CORRECTED = 3.5;
    /** At a scout, the surrogate may be off by this share of its distance from the best fit, plus one noise unit. */
    private static final double DISTANT_ERROR = 0.3;
    /** Samples are resampled from this many times as many weighted draws. */
    private static final int SURPLUS_DRAWS = 8;

    private static final int SAMPLES_AT_ONCE = 4096;
    /** Samples keep their outputs for the data up to so many numbers in all. Only a scout needs them. */
    private static final long MOST_KEPT_OUTPUTS = 1 << 24;

    /**
     * What the samples say.
     *
     * @param margin of the surrogate as it is
     * @param correctedBound on what is left once the difference from {@code expected} to {@code found} is added
     * @param noise the bound that one sample would give
     * @param worst the sample that adds most to the bound
     */
    record Verdict(
            Margin margin, double correctedBound, double noise, MomentSums expected, MomentSums found, double[] worst) {
        double leastBound() {
            return Math.min(margin.bound(), correctedBound);
        }
    }

    private final RunContext run;
    private final Problem problem;
    private final Solver solver;
    private final RandomGenerator random;
    private final List<Witness> scouts = new ArrayList<>();
    private final List<Witness> samples = new ArrayList<>();

    Audit(RunContext run, Solver solver) {
        this.run = run;
        this.solver = solver;
        problem = run.problem();
        random = run.random("surrogate audit");
    }

    List<Witness> scouts() {
        return scouts;
    }

    List<Witness> samples() {
        return samples;
    }

    /** Each of the model's predictions' root mean square error over the prior; NaN with no solves to tell. */
    double[] errorsOverPrior(StandIn standIn) {
        List<Witness> witnesses = Stream.concat(scouts.stream(), samples.stream())
                .filter(Witness::overPrior)
                .limit(SAMPLES_AT_ONCE)
                .toList();
        List<Draw> draws = reweigh(standIn, witnesses);
        double[] squares = new double[problem.predictions() - problem.derived()];
        for (int i = 0; i < draws.size(); i++) {
            for (int q = 0; q < squares.length; q++) {
                double error = witnesses.get(i).prediction(problem, q)
                        - draws.get(i).solution().outputs()[standIn.observations() + q];
                squares[q] += error * error * Math.exp(-witnesses.get(i).logDensity());
            }
        }
        return Arrays.stream(squares).map(sum -> Math.sqrt(sum / draws.size())).toArray();
    }

    /** Forgets the samples, once one has steered the surrogate. They stay as scouts, solved again if need be. */
    void retireSamples() {
        samples.stream().filter(sample -> sample.isWhole(problem)).forEach(scouts::add);
        List<Witness> partial = samples.stream()
                .filter(sample -> !sample.isWhole(problem))
                .limit(Math.max(0, solver.remaining()))
                .toList();
        List<Solution> solutions = solver.solve(pointsOf(partial));
        for (int i = 0; i < partial.size(); i++) {
            Witness sample = partial.get(i);
            scouts.add(new Witness(
                    sample.standard(),
                    Hole.refuse(problem, solutions.get(i)),
                    sample.logDensity(),
                    sample.overPrior()));
        }
        samples.clear();
    }

    /** Solves until the samples are worth so many of the present posterior; false if too few solves remain for any check. */
    boolean gather(Focus focus, int wanted, int wantedScouts) {
        if (!samples.isEmpty() && !areRepresentative(focus)) {
            retireSamples();
        }
        boolean weak =
                focus.approximation().smooth().isPrior(problem.prior()) && Draws.efficiency(fromPrior(focus)) > 0.6;
        int newScouts = weak ? 0 : Math.max(0, wantedScouts - scouts.size());
        boolean bulky = (long) wanted * problem.observations() > MOST_KEPT_OUTPUTS;
        Solver keeper = bulky ? new Solver(run, problem.observations()) : solver;
        int newSamples = (int) Math.min(Math.max(0, wanted - samples.size()), keeper.remaining() - newScouts);
        if (newScouts > solver.remaining() || samples.size() + newSamples < wantedScouts) {
            return false;
        }
        scouts.addAll(scout(newScouts, solver));
        // A few more samples would change little.
        if (newSamples > samples.size() / 4) {
            samples.addAll(weak ? scout(newSamples, keeper) : sample(focus, newSamples, keeper));
        }
        return true;
    }

    private List<Draw> fromPrior(Focus focus) {
        return Approximation.prior(problem.prior()).sample(256, focus.standIn().run(), run.random("surrogate prior"));
    }

    private List<Witness> scout(int count, Solver keeper) {
        return Scout.draw(count, problem.prior(), keeper, random).stream()
                .map(scout -> new Witness(
                        scout.standard(), Hole.refuse(problem, scout.solution()), -Math.log(scout.weight()), true))
                .toList();
    }

    private List<Witness> sample(Focus focus, int count, Solver keeper) {
        List<Witness> witnesses = new ArrayList<>();
        for (int left = count; left > 0; left -= SAMPLES_AT_ONCE) {
            int part = Math.min(left, SAMPLES_AT_ONCE);
            List<Draw> draws =
                    focus
                            .approximation()
                            .sample(SURPLUS_DRAWS * part, focus.standIn().run(), random)
                            .stream()
                            .map(draw -> draw.scaled(Math.log(focus.leverage(draw.standard()))))
                            .toList();
            double logMass = Draws.logMass(draws);
            List<Draw> chosen = Arrays.stream(Draws.resample(Draws.weights(draws), part, random))
                    .mapToObj(draws::get)
                    .toList();
            List<Solution> solutions = keeper.solve(Points.of(
                    problem.prior(), chosen.stream().map(Draw::standard).toArray(double[][]::new)));
            for (int i = 0; i < part; i++) {
                Draw draw = chosen.get(i);
                witnesses.add(new Witness(
                        draw.standard(),
                        Hole.refuse(problem, solutions.get(i)),
                        Math.log(focus.leverage(draw.standard()))
                                - draw.solution().misfit()
                                - logMass,
                        false));
            }
        }
        return witnesses;
    }

    /** Whether the samples still stand for the posterior: they are evenly weighted, and miss no part that matters. */
    private boolean areRepresentative(Focus focus) {
        List<Draw> draws = reweigh(focus.standIn(), samples).stream()
                .map(draw -> draw.scaled(Math.log(focus.leverage(draw.standard()) / samples.size())))
                .toList();
        return Draws.efficiency(draws) > 0.3 && Draws.logMass(draws) > focus.logLeveragedMass() - 0.2;
    }

    private Points pointsOf(List<Witness> witnesses) {
        return Points.of(
                problem.prior(), witnesses.stream().map(Witness::standard).toArray(double[][]::new));
    }

    /** The witnesses as weighted draws of a surrogate's posterior. */
    private List<Draw> reweigh(StandIn standIn, List<Witness> witnesses) {
        List<Solution> solutions = standIn.solve(pointsOf(witnesses));
        return IntStream.range(0, witnesses.size())
                .mapToObj(i -> new Draw(
                        witnesses.get(i).standard(),
                        solutions.get(i),
                        -solutions.get(i).misfit() - witnesses.get(i).logDensity()))
                .toList();
    }

    Verdict judge(Focus focus) {
        StandIn standIn = focus.standIn();
        List<Draw> draws = reweigh(standIn, samples);
        double logMass = Draws.logMass(draws);
        MomentSums expected = Draws.sums(standIn, draws);
        IntFunction<MomentSums> difference = i -> {
            Witness witness = samples.get(i);
            Draw draw = draws.get(i);
            double[] outputs = draw.solution().outputs().clone();
            for (int q = 0; q < problem.predictions(); q++) {
                outputs[standIn.observations() + q] = witness.prediction(problem, q);
            }
            MomentSums change = expected.empty();
            change.add(
                    Math.exp(Math.min(100, -witness.solution().misfit() - witness.logDensity() - logMass)),
                    draw.standard(),
                    outputs);
            change.add(
                    -Math.exp(draw.logWeight() - logMass),
                    draw.standard(),
                    draw.solution().outputs());
            return change;
        };
        MomentSums found = expected.empty().add(1, expected);
        Scatter errors = expected.errors(run.goal(), samples.size(), i -> {
            MomentSums change = difference.apply(i);
            found.add(1, change);
            return change;
        });
        double standardError = errors.largestStandardError();
        return new Verdict(
                new Margin(Scatter.largest(errors.bounds(0)), Scatter.largest(errors.bounds(STANDARD_ERRORS))),
                // The error of a ratio is of first order only while the surrogate is close.
                Math.abs(Math.log(found.mass())) < 0.3
                        ? STANDARD_ERRORS_IF_CORRECTED * standardError
                        : Double.POSITIVE_INFINITY,
                STANDARD_ERRORS_IF_CORRECTED * standardError * Math.sqrt(samples.size()),
                expected,
                found,
                samples.get(errors.largestPart()).standard());
    }

    /** The scout at which the surrogate is too wrong to rule out a mode, if there is one. */
    Optional<double[]> doubt(Interpolant interpolant, Focus focus) {
        double best = focus.draws().stream()
                .mapToDouble(draw -> draw.solution().misfit())
                .min()
                .orElseThrow();
        List<Draw> draws = reweigh(focus.standIn(), scouts);
        double[] excess = run
                .inParallel(scouts.size(), i -> {
                    Solution guess = draws.get(i).solution();
                    Witness scout = scouts.get(i);
                    double error = interpolant.distance(
                            scout.standard(), scout.solution().outputs(), guess.outputs());
                    return error / (1 + DISTANT_ERROR * Math.sqrt(2 * Math.max(0, guess.misfit() - best)));
                })
                .stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        return IntStream.range(0, excess.length)
                .filter(i -> !(excess[i] <= 1))
                .boxed()
                .max(Comparator.comparingDouble(i -> excess[i]))
                .map(i -> scouts.get(i).standard());
    }

    /** Solves at a point, and gives the surrogate's error there: in the residuals, or in a prediction over its spread. */
    double errorAt(double[] standard, Interpolant interpolant, Focus focus) {
        Points point = Points.of(problem.prior(), new double[][] {standard});
        double[] truth = Hole.refuse(problem, solver.solve(point).getFirst()).outputs();
        double[] guess = focus.standIn().solve(point).getFirst().outputs();
        double largest = interpolant.distance(standard, truth, guess);
        for (int q = 0; q < focus.perPrediction().length; q++) {
            largest = Math.max(
                    largest,
                    focus.perPrediction()[q]
                            * Math.abs(truth[problem.observations() + q]
                                    - guess[focus.standIn().observations() + q]));
        }
        return largest;
    }
}
