package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.Solution;

/**
 * A true solve at a random point.
 *
 * @param logDensity of the law that it was drawn from, relative to the prior's
 * @param overPrior whether that law covers the whole prior
 */
record Witness(double[] standard, Solution solution, double logDensity, boolean overPrior) {
    /** Whether it has kept its outputs for the data. Else it has only its misfit and its predictions. */
    boolean isWhole(Problem problem) {
        return solution.outputs().length == problem.observations() + problem.predictions();
    }

    double prediction(Problem problem, int number) {
        return solution.outputs()[solution.outputs().length - problem.predictions() + number];
    }
}
