package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Solution;

/**
 * A true solve at a random point.
 *
 * @param logDensity of the law that it was drawn from, relative to the prior's
 * @param overPrior whether that law covers the whole prior
 */
record Witness(double[] standard, Solution solution, double logDensity, boolean overPrior) {}
