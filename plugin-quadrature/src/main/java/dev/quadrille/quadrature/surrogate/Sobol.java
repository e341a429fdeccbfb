package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.SobolIndices;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The predictions' Sobol indices under the prior, from the squares of the interpolant's orthonormal coefficients. */
final class Sobol {
    /** An interpolant that is off by more than this share of a prediction's spread says too little of its parts. */
    private static final double LARGEST_ERROR = 0.05;

    private static final int MOST_PREDICTIONS = 1000;

    private Sobol() {}

    /** @param errors each prediction's root mean square error over the prior */
    static List<SobolIndices> of(Interpolant interpolant, double[] errors) {
        IndexSet indices = interpolant.indices();
        int predictions = interpolant.predictions();
        if (predictions > MOST_PREDICTIONS || !(interpolant.grid().prior() instanceof IndependentLaws)) {
            return List.of();
        }
        double[][] coefficients = new double[indices.size()][predictions];
        double[] surplus = new double[predictions];
        for (int term = 0; term < coefficients.length; term++) {
            Index index = indices.get(term);
            double[][] factors = new double[index.slots()][];
            Arrays.setAll(
                    factors, slot -> interpolant.basis(index.dimensions[slot]).orthonormal(index.levels[slot]));
            Arrays.setAll(surplus, q -> interpolant.prediction(index.ordinal, q));
            double[] weights = Tensors.product(factors);
            int[] below = indices.tensorPoints(index);
            for (int i = 0; i < below.length; i++) {
                Tensors.addScaled(weights[i], surplus, 0, coefficients[below[i]], 0, predictions);
            }
        }
        return IntStream.range(0, predictions)
                .mapToObj(q -> shares(indices, coefficients, q, errors[q]))
                .toList();
    }

    private static SobolIndices shares(IndexSet indices, double[][] coefficients, int prediction, double error) {
        double[] alone = new double[indices.dimension()];
        double[] total = new double[alone.length];
        double variance = 0;
        for (int term = 1; term < coefficients.length; term++) {
            double part = coefficients[term][prediction] * coefficients[term][prediction];
            variance += part;
            for (int j : indices.get(term).dimensions) {
                total[j] += part;
                alone[j] += indices.get(term).slots() == 1 ? part : 0;
            }
        }
        double scale = error < LARGEST_ERROR * Math.sqrt(variance) ? 1 / variance : Double.NaN;
        return new SobolIndices(Vectors.scale(alone, scale), Vectors.scale(total, scale));
    }
}
