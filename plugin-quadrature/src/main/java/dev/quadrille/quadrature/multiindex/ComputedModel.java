package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import java.util.List;
import java.util.function.Function;

/** An evaluator of a function of the standard variables, with a budget of its own. */
final class ComputedModel implements Evaluator {
    private final int dimension;
    private final long budget;
    private final Function<double[][], List<Solution>> function;
    private long solves;

    ComputedModel(int dimension, long budget, Function<double[][], List<Solution>> function) {
        this.dimension = dimension;
        this.budget = budget;
        this.function = function;
    }

    @Override
    public List<Solution> solve(Points points) {
        double[][] standard = new double[points.size()][dimension];
        for (int i = 0; i < standard.length; i++) {
            points.writeStandard(i, standard[i]);
        }
        solves += standard.length;
        return function.apply(standard);
    }

    @Override
    public List<Solution> solveWithExtras(Points points) {
        return solve(points);
    }

    @Override
    public long solves() {
        return solves;
    }

    @Override
    public long remaining() {
        return budget - solves;
    }
}
