package dev.quadrille.numerics.probability;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.numerics.dense.Vectors;
import java.util.List;

/**
 * How much a point of the posterior matters beyond its mass. A small mode far from the main one can carry nearly all of
 * a variance, so points count by their largest squared distance from the mean, in standard deviations.
 */
public final class Leverage {
    private static final double LEAST = 4;
    private static final double MOST = 1e30;

    private final double[] means;
    private final double[] variances;

    public Leverage(List<Draw> draws) {
        double[] weights = Draws.weights(draws);
        means = new double[draws.get(0).standard().length];
        variances = new double[means.length];
        for (int i = 0; i < weights.length; i++) {
            Vectors.add(means, weights[i], draws.get(i).standard());
        }
        for (int i = 0; i < weights.length; i++) {
            for (int j = 0; j < means.length; j++) {
                variances[j] += weights[i] * Math.pow(draws.get(i).standard()[j] - means[j], 2);
            }
        }
    }

    public double at(double[] standard) {
        double largest = 0;
        for (int j = 0; j < means.length; j++) {
            largest = Math.max(largest, Math.pow(standard[j] - means[j], 2) / (variances[j] + Double.MIN_NORMAL));
        }
        return LEAST + Math.min(largest, MOST);
    }
}
