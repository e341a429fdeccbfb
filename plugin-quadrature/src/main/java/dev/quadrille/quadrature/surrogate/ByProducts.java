package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Draws;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The problem's extras, interpolated like its outputs and averaged over some posterior samples. */
final class ByProducts {
    private static final int LEAST_DRAWS = 1024;
    private static final int MOST_DRAWS = 8192;
    /** More than the least draws are taken while they need no more multiplications than this. */
    private static final double WORK = 2e9;
    /** Up to so many extras are resampled, for credible bands. */
    private static final int MOST_WITH_SAMPLES = 1024;
    /** The values that a task holds at once. */
    private static final int TASK_NUMBERS = 1 << 21;

    private ByProducts() {}

    static void add(Estimate.Builder estimate, RunContext run, SurrogateRun surrogate) {
        List<double[]> terms = new ArrayList<>();
        surrogate.solver().extras().forEach(values -> surrogate.interpolant().addSurplus(values, terms));
        if (terms.isEmpty()) {
            return;
        }
        Polynomial polynomial = surrogate.interpolant().polynomial(terms);
        int length = terms.get(0).length;
        RandomGenerator random = run.random("surrogate extras");
        int count = (int) Math.max(LEAST_DRAWS, Math.min(MOST_DRAWS, WORK / (double) polynomial.work()));
        List<Draw> draws = surrogate
                .focus()
                .approximation()
                .sample(count, surrogate.focus().standIn().run(), random);
        double[] weights = Draws.weights(draws);
        double[][] points = draws.stream().map(Draw::standard).toArray(double[][]::new);
        double[] centre =
                polynomial.evaluate(new double[][] {Draws.heaviest(draws).standard()}, length)[0];
        int tile = Math.max(16, Math.min(Polynomial.TILE, TASK_NUMBERS / length));
        int tasks = (points.length + tile - 1) / tile;
        IntFunction<double[][]> values = task -> polynomial.evaluate(
                Arrays.copyOfRange(points, task * tile, Math.min(points.length, (task + 1) * tile)), length);
        double[][] sums = new double[2][length];
        for (double[][] part : run.inParallel(tasks, task -> sum(values.apply(task), weights, task * tile, centre))) {
            Arrays.setAll(sums, power -> Vectors.add(sums[power], 1, part[power]));
        }
        estimate.extras(IntStream.range(0, length)
                .mapToObj(i -> new Moments(
                        centre[i] + sums[0][i], Math.sqrt(Math.max(0, sums[1][i] - sums[0][i] * sums[0][i]))))
                .toList());
        if (length <= MOST_WITH_SAMPLES) {
            List<double[][]> all = run.inParallel(tasks, values);
            estimate.extraSamples(Arrays.stream(Draws.resample(weights, 2 * LEAST_DRAWS, random))
                    .mapToObj(i -> all.get(i / tile)[i % tile])
                    .toList());
        }
    }

    /** The weighted sums of the deviations from the centre, and of their squares. */
    private static double[][] sum(double[][] rows, double[] weights, int first, double[] centre) {
        double[][] sums = new double[2][centre.length];
        for (int row = 0; row < rows.length; row++) {
            double weight = weights[first + row];
            for (int i = 0; weight > 0 && i < centre.length; i++) {
                double deviation = rows[row][i] - centre[i];
                sums[0][i] += weight * deviation;
                sums[1][i] += weight * deviation * deviation;
            }
        }
        return sums;
    }
}
