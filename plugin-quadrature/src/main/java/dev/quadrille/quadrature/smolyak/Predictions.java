package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.numerics.probability.Quantity;
import dev.quadrille.quadrature.grid.SparseGrid;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The predictions' moments from the grid's weights: one pass over the solves, whether or not they steered the grid. */
final class Predictions {
    private Predictions() {}

    /** @param best the point of highest posterior density */
    static List<Moments> moments(Problem problem, SparseGrid grid, int best) {
        return moments(problem, grid, grid::sample, best, problem.observations());
    }

    /** @param extras for each of the grid's points, or none */
    static List<Moments> ofExtras(Problem problem, SparseGrid grid, int best, List<double[]> extras) {
        IntFunction<Solution> samples =
                point -> new Solution(extras.get(point), grid.sample(point).misfit());
        return extras.isEmpty()
                ? List.of()
                : moments(problem, grid, samples, best, problem.observations() + problem.predictions());
    }

    private static List<Moments> moments(
            Problem problem, SparseGrid grid, IntFunction<Solution> samples, int best, int firstOutput) {
        int count = samples.apply(best).outputs().length;
        if (count == 0) {
            return List.of();
        }
        Integrands integrands =
                Integrands.about(grid.depth(best), samples.apply(best).outputs(), new double[0], true, new int[0]);
        double[] none = {};
        double[] weights = grid.weights();
        double[] sums = new double[integrands.count()];
        for (int point = 0; point < weights.length; point++) {
            Solution sample = samples.apply(point);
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
