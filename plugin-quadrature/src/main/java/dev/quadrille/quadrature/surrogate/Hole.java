package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.Solution;
import java.util.Arrays;

/** A solve has given nothing to interpolate: it failed, or the logarithm of an output was wanted and there is none. */
final class Hole extends RuntimeException {
    private static final long serialVersionUID = 1;

    static final String EXPLANATION =
            "No polynomial can stand in for the model, since in part of the prior it fails or its logarithm is undefined;"
                    + " auto and the samplers can do without one.";

    private Hole() {
        super(EXPLANATION);
    }

    /** The solution, unless it is a hole. */
    static Solution refuse(Problem problem, Solution solution) {
        if (solution.failed()
                || (!Double.isFinite(solution.misfit()) && !hasFiniteResiduals(problem, solution.outputs()))) {
            throw new Hole();
        }
        return solution;
    }

    /** False also if the outputs for the data were not kept, so that nobody can tell. */
    private static boolean hasFiniteResiduals(Problem problem, double[] outputs) {
        return outputs.length >= problem.observations() + problem.predictions() - problem.derived()
                && Arrays.stream(problem.likelihood().residuals(outputs), 0, problem.observations())
                        .allMatch(Double::isFinite);
    }
}
