package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The predictions' moments from the grid's weights: one pass over the solves, whether or not they steered the grid. */
final class Predictions {
    private Predictions() {}

    static List<Moments> moments(Problem problem, SparseGrid grid, Sample best) {
        return moments(problem, grid, grid::sample, best, problem.observations());
    }

    /** @param extras for each of the grid's points, or none */
    static List<Moments> ofExtras(Problem problem, SparseGrid grid, List<double[]> extras) {
        IntFunction<Sample> samples = point -> new Sample(grid.sample(point).misfit(), extras.get(point));
        return IntStream.range(0, extras.size())
                .mapToObj(samples)
                .min(Comparator.comparingDouble(Sample::misfit))
                .map(best -> moments(problem, grid, samples, best, problem.observations() + problem.predictions()))
                .orElse(List.of());
    }

    private static List<Moments> moments(
            Problem problem, SparseGrid grid, IntFunction<Sample> samples, Sample best, int firstOutput) {
        int count = best.predictions().length;
        if (count == 0) {
            return List.of();
        }
        Integrands integrands = Integrands.about(best, new double[0], true, new int[0]);
        double[] none = {};
        double[] weights = grid.weights();
        double[] sums = new double[integrands.count()];
        for (int point = 0; point < weights.length; point++) {
            Sample sample = samples.apply(point);
            integrands.add(weights[point] * integrands.theta(sample), sample, none, sums, 0);
        }
        return IntStream.range(0, count)
                .mapToObj(q -> new Quantity(
                                integrands.centres()[q],
                                0,
                                sums[1 + q] / sums[0],
                                sums[1 + count + q] / sums[0],
                                problem.accuracy(firstOutput + q),
                                0)
                        .moments())
                .toList();
    }
}
