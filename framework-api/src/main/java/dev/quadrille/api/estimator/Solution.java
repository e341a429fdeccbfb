package dev.quadrille.api.estimator;

/**
 * The outcome of one solve.
 *
 * @param outputs the model's values for the observations, then for the predictions
 * @param misfit Phi: the likelihood is a constant times exp(-Phi). Positive infinity means zero likelihood.
 */
public record Solution(double[] outputs, double misfit) {}
