package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.MomentSums;
import dev.quadrille.numerics.probability.Scatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** What a change in the model's outputs does to the results, in units of the tolerance, under one rough posterior. */
final class Sensitivity {
    static final int MOST_WITNESSES = 512;
    private static final int DRAWS = 64;

    /** The posterior has moved once the misfit has changed by this standard deviation, or a spread by this factor. */
    private static final double MOVED_MISFIT = 0.5;

    private static final double MOVED_SPREAD = 1.25;

    /** A point within about two standard deviations counts as any other does. */
    private static final double LEAST_LEVERAGE = 4;

    private final Problem problem;
    private final Goal goal;
    private final Function<double[][], List<Solution>> model;
    private final double logZ;
    private final double[][] standard;
    private final double[][] points;
    private final List<Draw> draws;
    private final MomentSums sums;
    private final double[][] witnesses;

    /** @param model the one that gave the estimate; it may change later */
    Sensitivity(RunContext run, Estimate estimate, Function<double[][], List<Solution>> model, RandomGenerator random) {
        problem = run.problem();
        goal = run.goal();
        this.model = model;
        logZ = estimate.logZ();
        standard = resample(estimate.samples(), Sample::weight, DRAWS, random);
        points = Arrays.stream(standard).map(this::parameters).toArray(double[][]::new);
        draws = drawsNow();
        sums = Draws.sums(problem, draws);
        witnesses = resample(
                estimate.samples(), sample -> sample.weight() * leverage(sample, estimate), MOST_WITNESSES, random);
    }

    /** A small mode far from the main one can carry most of a variance, so it needs its share of the checks. */
    private double leverage(Sample sample, Estimate estimate) {
        double[] point = parameters(sample.standard());
        return LEAST_LEVERAGE
                + IntStream.range(0, estimate.parameters().size())
                        .mapToDouble(j -> Math.pow(
                                (point[j] - estimate.parameters().get(j).mean())
                                        / estimate.parameters().get(j).std(),
                                2))
                        .filter(Double::isFinite)
                        .max()
                        .orElse(0);
    }

    /** In random order, so that the first few are a sample too. */
    private static double[][] resample(
            List<Sample> samples, ToDoubleFunction<Sample> weight, int count, RandomGenerator random) {
        List<double[]> chosen = new ArrayList<>();
        for (int i : Draws.resample(samples.stream().mapToDouble(weight).toArray(), count, random)) {
            chosen.add(random.nextInt(chosen.size() + 1), samples.get(i).standard());
        }
        return chosen.toArray(double[][]::new);
    }

    private double[] parameters(double[] variables) {
        return Hierarchy.parameters(problem, variables);
    }

    private List<Draw> drawsNow() {
        List<Solution> solutions = model.apply(standard);
        return IntStream.range(0, DRAWS)
                .mapToObj(i -> new Draw(standard[i], solutions.get(i), 0))
                .toList();
    }

    /** The first so many posterior samples at which differences are checked. No interpolant has a node there. */
    double[][] witnesses(int count) {
        return Arrays.copyOf(witnesses, count);
    }

    /** The largest change in a controlled result if the outputs changed by the same amounts everywhere. */
    double ofConstant(double[] change) {
        MomentSums changed = sums.empty().add(-1, sums);
        for (int i = 0; i < DRAWS; i++) {
            Solution before = draws.get(i).solution();
            Solution after = Hierarchy.changed(problem, points[i], before.outputs(), change);
            changed.add((1 + before.misfit() - after.misfit()) / DRAWS, standard[i], after.outputs());
        }
        // Only the total is wanted, but a scatter needs two parts.
        return Scatter.largest(
                sums.errors(goal, 2, part -> part == 0 ? changed : sums.empty()).bounds(0));
    }

    /**
     * The root mean square effect of changes at the first witnesses. Each counts as if it held everywhere, or by the
     * misfit at its own point if that is more, since changes that vary with the residuals add up.
     */
    double of(double[][] changes) {
        List<Solution> before = model.apply(witnesses(changes.length));
        double sum = 0;
        for (int i = 0; i < changes.length; i++) {
            Solution after = Hierarchy.changed(
                    problem, parameters(witnesses[i]), before.get(i).outputs(), changes[i]);
            sum += Math.pow(
                    Math.max(
                            ofConstant(changes[i]),
                            Math.abs(after.misfit() - before.get(i).misfit())),
                    2);
        }
        return Double.isNaN(sum) ? Double.POSITIVE_INFINITY : Math.sqrt(sum / changes.length);
    }

    /** Whether the model has changed so much that these samples and spreads no longer describe its posterior. */
    boolean hasMoved() {
        List<Draw> now = drawsNow();
        MomentSums sumsNow = Draws.sums(problem, now);
        return spread(misfitChanges(now)) > MOVED_MISFIT
                || (goal.controls(Goal.Control.PREDICTIONS)
                        && IntStream.range(0, problem.predictions())
                                .anyMatch(q -> Math.abs(Math.log(sumsNow.unitOfPrediction(q, goal.tolerance())
                                                / sums.unitOfPrediction(q, goal.tolerance())))
                                        > Math.log(MOVED_SPREAD)));
    }

    /** Whether a later estimate has found much mass that these samples do not stand for, or lost some. */
    boolean misses(Estimate later) {
        double[] changes = misfitChanges(drawsNow());
        return Math.abs(later.logZ() - logZ + Arrays.stream(changes).average().orElseThrow()) > MOVED_MISFIT;
    }

    private double[] misfitChanges(List<Draw> now) {
        return IntStream.range(0, DRAWS)
                .mapToDouble(i ->
                        now.get(i).solution().misfit() - draws.get(i).solution().misfit())
                .toArray();
    }

    /** The posterior standard deviation of a function of the standard variables. */
    double spreadOf(ToDoubleFunction<double[]> function) {
        return spread(Arrays.stream(witnesses, 0, DRAWS).mapToDouble(function).toArray());
    }

    private static double spread(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        return Math.sqrt(Arrays.stream(values)
                .map(x -> (x - mean) * (x - mean))
                .average()
                .orElseThrow());
    }
}
