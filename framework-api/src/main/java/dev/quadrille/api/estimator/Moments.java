package dev.quadrille.api.estimator;

/** A quantity's posterior mean and standard deviation; NaN where an estimator has none. */
public record Moments(double mean, double std) {}
