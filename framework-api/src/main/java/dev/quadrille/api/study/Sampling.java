package dev.quadrille.api.study;

import dev.quadrille.api.estimator.Table;
import java.util.List;

/**
 * What a run's samples show beyond quantiles. No tolerance covers it. Do not change the arrays.
 *
 * @param count how many weighted samples there were
 * @param effectiveSize how many independent ones of equal weight they are worth
 * @param names the parameters and predictions that have correlations and densities: all, unless there are very many
 * @param correlations between those; NaN for a constant
 * @param densities of those that vary
 * @param draws equally weighted, in random order, of every parameter and predicted row
 */
public record Sampling(
        int count,
        double effectiveSize,
        List<String> names,
        List<double[]> correlations,
        List<Density> densities,
        Table draws) {

    /** A marginal density at ascending values, between which it is about linear. */
    public record Density(String name, double[] values, double[] densities) {}
}
