package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Problem;
import java.util.List;
import java.util.stream.IntStream;

/** The predictions' moments from the grid's weights: one pass over the solves, whether or not they steered the grid. */
final class Predictions {
    private Predictions() {}

    static List<Moments> moments(Problem problem, SparseGrid grid, Sample best) {
        int count = problem.predictions();
        if (count == 0) {
            return List.of();
        }
        Integrands integrands = Integrands.about(best, new double[0], true, new int[0]);
        double[] none = {};
        double[] weights = grid.weights();
        double[] sums = new double[integrands.count()];
        for (int point = 0; point < weights.length; point++) {
            integrands.add(weights[point] * integrands.theta(grid.sample(point)), grid.sample(point), none, sums, 0);
        }
        return IntStream.range(0, count)
                .mapToObj(q -> new Quantity(
                                integrands.centres()[q],
                                0,
                                sums[1 + q] / sums[0],
                                sums[1 + count + q] / sums[0],
                                problem.accuracy(problem.observations() + q),
                                0)
                        .moments())
                .toList();
    }
}
