package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.TallQr;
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

    private static final int STRETCH = 512;

    private ByProducts() {}

    static void add(Estimate.Builder estimate, RunContext run, SurrogateRun surrogate) {
        List<double[]> terms = new ArrayList<>();
        surrogate.solver().extras().forEach(values -> surrogate.interpolant().addSurplus(values, terms));
        if (terms.isEmpty()) {
            return;
        }
        Polynomial polynomial = surrogate.interpolant().polynomial(terms);
        int length = terms.getFirst().length;
        RandomGenerator random = run.random("surrogate extras");
        int count = (int) Math.clamp(WORK / (double) polynomial.work(), LEAST_DRAWS, MOST_DRAWS);
        List<Draw> draws = surrogate
                .focus()
                .approximation()
                .sample(count, surrogate.focus().standIn().run(), random);
        double[] weights = Draws.weights(draws);
        double[][] points = draws.stream().map(Draw::standard).toArray(double[][]::new);
        if (length > Math.max(MOST_WITH_SAMPLES, 3 * terms.size())) {
            estimate.extras(throughBasis(run, surrogate.interpolant(), terms, points, weights));
            return;
        }
        double[] centre =
                polynomial.evaluate(new double[][] {Draws.heaviest(draws).standard()}, length)[0];
        int tile = Math.max(16, Math.min(Polynomial.TILE, TASK_NUMBERS / length));
        int tasks = (points.length + tile - 1) / tile;
        IntFunction<double[][]> values = task -> polynomial.evaluate(tile(points, tile, task), length);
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

    /**
     * The same moments, where the extras far outnumber the terms. Only the basis polynomials are evaluated at the draws. With
     * R from the QR factors of their weighted deviations, an extra with the coefficients c has the deviation |R c|.
     */
    private static List<Moments> throughBasis(
            RunContext run, Interpolant interpolant, List<double[]> terms, double[][] points, double[] weights) {
        int count = terms.size();
        double[][] units = new double[count][count];
        IntStream.range(0, count).forEach(term -> units[term][term] = 1);
        Polynomial unit = interpolant.polynomial(Arrays.asList(units));
        List<double[][]> tiles = run.inParallel(
                (points.length + Polynomial.TILE - 1) / Polynomial.TILE,
                task -> unit.evaluate(tile(points, Polynomial.TILE, task), count));
        double[][] basis =
                Matrices.transpose(tiles.stream().flatMap(Arrays::stream).toArray(double[][]::new), count);
        double[] basisMeans = Vectors.dots(basis, count, weights);
        for (int term = 0; term < count; term++) {
            for (int draw = 0; draw < weights.length; draw++) {
                basis[term][draw] = Math.sqrt(weights[draw]) * (basis[term][draw] - basisMeans[term]);
            }
        }
        double[][] columns = TallQr.coordinates(basis, () -> run.progress(Double.NaN));
        double[][] r = Matrices.transpose(columns, columns[0].length);
        double[][] coefficients = terms.toArray(double[][]::new);
        int length = coefficients[0].length;
        return run
                .inParallel((length + STRETCH - 1) / STRETCH, task -> {
                    int width = Math.min(STRETCH, length - task * STRETCH);
                    double[][] part = Matrices.block(coefficients, 0, count, task * STRETCH, task * STRETCH + width);
                    double[] means = Vectors.combination(basisMeans, part, width);
                    double[][] deviations = Matrices.transpose(Vectors.combinations(r, part, width), width);
                    return IntStream.range(0, width)
                            .mapToObj(i -> new Moments(means[i], Vectors.norm(deviations[i])))
                            .toList();
                })
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static double[][] tile(double[][] points, int size, int number) {
        return Arrays.copyOfRange(points, number * size, Math.min(points.length, (number + 1) * size));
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
