package dev.quadrille.quadrature.surrogate;

import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Sizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The ways to size a surrogate's terms, by what the refinement is to serve. */
final class Steering {
    /** Keeps sums and ratios of sizes finite while a prediction still seems constant. */
    private static final double LARGEST = 1e60;
    /** So many levels may have no mean, and still lead to one that has. */
    private static final int LOOK_AHEAD = 3;

    interface Weight {
        double of(int dimension, int level);
    }

    private Steering() {}

    /** The mean square under the prior, of the residuals and of each prediction, as a share of their variance there. */
    static Sizes global(Interpolant interpolant, boolean withPredictions) {
        int terms = interpolant.indices().size();
        double[] weights = new double[terms];
        Arrays.setAll(
                weights,
                term -> Math.pow(
                        product(
                                interpolant.indices().get(term),
                                (j, level) -> Vectors.norm(interpolant.basis(j).orthonormal(level))),
                        2));
        double[] shares = new double[terms];
        addShares(weights, term -> Vectors.norm(interpolant.residuals(term)), 1, shares);
        for (int q = 0; withPredictions && q < interpolant.predictions(); q++) {
            int prediction = q;
            addShares(
                    weights,
                    term -> interpolant.prediction(term, prediction),
                    1e-10 * Math.abs(interpolant.prediction(0, q)) + Double.MIN_NORMAL,
                    shares);
        }
        return index -> shares[index.ordinal];
    }

    private static void addShares(double[] weights, IntToDoubleFunction size, double leastSpread, double[] shares) {
        double[] squares = new double[weights.length];
        Arrays.setAll(squares, term -> term == 0 ? 0 : weights[term] * Math.pow(size.applyAsDouble(term), 2));
        double variance = Arrays.stream(squares).sum() + leastSpread * leastSpread + Double.MIN_NORMAL;
        Arrays.setAll(shares, term -> Math.max(shares[term], squares[term] / variance));
    }

    /**
     * The mean square under the posterior, in units of the tolerance: the noise that a check at random points will see.
     *
     * @param globalWeight of the residuals' mean square under the prior, which keeps other modes in sight
     */
    static Sizes meanSquare(Interpolant interpolant, Focus focus, double globalWeight) {
        Sizes global = global(interpolant, false);
        return withCurvature(
                interpolant.indices(),
                index -> index.slots() == 0
                        ? 0
                        : Math.min(
                                LARGEST,
                                Math.pow(focus.effect(index.ordinal) * product(index, focus::size), 2)
                                        + globalWeight * global.even(index)));
    }

    /**
     * The change in Z. Under weak data that is far below the mean square, since most of a term has no mean: its
     * polynomial's part of degree a in a variable counts with the a-th power of that variable's effect on the misfit.
     */
    static Sizes evidence(Interpolant interpolant, Focus focus) {
        IndexSet indices = interpolant.indices();
        double[][] weights = new double[indices.dimension()][];
        Arrays.setAll(weights, j -> evidenceWeights(interpolant, focus, j));
        return index -> index.slots() == 0
                ? 0
                : Math.min(LARGEST, focus.effect(index.ordinal) * product(index, (j, level) -> weights[j][level]));
    }

    private static double[] evidenceWeights(Interpolant interpolant, Focus focus, int j) {
        List<Double> effects = new ArrayList<>(List.of(0.0));
        for (Index index = interpolant.indices().root().child(j); index != null; index = index.child(j)) {
            effects.add(focus.effect(index.ordinal));
        }
        NewtonBasis basis = interpolant.basis(j);
        double tilt = effects.size() > 1 ? effects.get(1) * basis.orthonormal(1)[1] : 1;
        double decay = effects.size() > 2 ? Math.min(1, effects.get(2) / (effects.get(1) + Double.MIN_NORMAL)) : 1;
        double[] weights = new double[effects.size()];
        for (int level = 1; level < weights.length; level++) {
            for (int ahead = 0;
                    ahead <= LOOK_AHEAD
                            && level + ahead <= interpolant.indices().axis(j).last();
                    ahead++) {
                double[] parts = basis.orthonormal(level + ahead);
                double mean = 0;
                for (int degree = parts.length - 1; degree >= 0; degree--) {
                    mean = Math.abs(parts[degree]) + Math.min(1, tilt) * mean;
                }
                weights[level] = Math.max(weights[level], Math.pow(decay, ahead) * mean);
            }
            weights[level] = tilt > 1 ? focus.size(j, level) : weights[level];
        }
        return weights;
    }

    static double product(Index index, Weight weight) {
        double product = 1;
        for (int slot = 0; slot < index.slots(); slot++) {
            product *= weight.of(index.dimensions[slot], index.levels[slot]);
        }
        return product;
    }

    /**
     * Mixed terms are predicted from the first levels' sizes. But a variable whose slope averages out can still act at
     * second order, so a first level counts as at least what its curvature implies.
     */
    private static Sizes withCurvature(IndexSet indices, Sizes sizes) {
        double[] curvatures = new double[indices.dimension()];
        double steepest = 0;
        for (int j = 0; j < curvatures.length; j++) {
            Index first = indices.root().child(j);
            Index second = first == null ? null : first.child(j);
            steepest = Math.max(steepest, first == null ? 0 : sizes.even(first));
            curvatures[j] = second == null ? 0 : Math.sqrt(sizes.even(second));
        }
        double scale = steepest / (Arrays.stream(curvatures).max().orElse(0) + Double.MIN_NORMAL);
        return index -> index.totalLevel() == 1 && curvatures[index.dimensions[0]] > 0
                ? Math.max(sizes.even(index), scale * curvatures[index.dimensions[0]])
                : sizes.even(index);
    }
}
