package dev.quadrille.api.estimator;

/**
 * The shares of one prediction's variance under the prior that are due to each parameter; NaN where unknown. Do not
 * change the arrays.
 *
 * @param firstOrder for each parameter alone
 * @param total for each parameter with all its interactions
 */
public record SobolIndices(double[] firstOrder, double[] total) {}
