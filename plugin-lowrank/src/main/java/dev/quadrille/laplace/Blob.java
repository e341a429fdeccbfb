package dev.quadrille.laplace;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Spread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A law of the standard variables' normal scores: a Gaussian each of whose inputs x is first stretched to
 * c x sqrt(1 + a x^2), which gives it exponential tails. In normal scores, a plateau that ends at a prior's bound has no edge.
 */
final class Blob {
    /** In ten variables, a is this, and the variances grow by that share. In more, both are less. Narrower blobs leave rare, huge weights. */
    private static final double STRETCH = 0.2;

    private static final double WIDENING = 0.9;

    private final Spread spread;
    private final int dimension;
    private final double stretch;
    private final double scale;
    private final double logDeterminant;

    private Blob(Spread spread) {
        this.spread = spread;
        dimension = spread.mean().length;
        double thinning = Math.min(1, Math.sqrt(10.0 / dimension));
        stretch = STRETCH * thinning;
        scale = Math.sqrt((1 + WIDENING * thinning) / (1 + 3 * stretch));
        logDeterminant = IntStream.range(0, dimension)
                .mapToDouble(j -> Math.log(scale * Math.abs(spread.root()[j][j])))
                .sum();
    }

    /** The prior, widened a little. */
    static Blob standard(int dimension) {
        double[][] identity = new double[dimension][dimension];
        for (int j = 0; j < dimension; j++) {
            identity[j][j] = 1;
        }
        return new Blob(new Spread(new double[dimension], identity, identity));
    }

    /** With the mean and covariance of some points; empty if they lie in a plane. */
    static Optional<Blob> of(List<double[]> points) {
        return of(points, points.stream().mapToDouble(_ -> 1).toArray());
    }

    private static Optional<Blob> of(List<double[]> points, double[] weights) {
        double total = Arrays.stream(weights).sum();
        return Spread.of(points.toArray(double[][]::new), Vectors.scale(weights.clone(), 1 / total), new Basis())
                .map(Blob::new);
    }

    /**
     * Follows weighted points, but keeps at least as much of its own shape as a few more points would.
     *
     * @param inertia the weight of its present law beside that of all the points
     */
    Blob movedTo(List<double[]> points, double[] weights, double inertia) {
        double total = Arrays.stream(weights).sum();
        double own = Math.max(inertia * total, (dimension + 2) * Vectors.dot(weights, weights) / total);
        double[] centre =
                Vectors.scale(Vectors.combination(weights, points.toArray(double[][]::new), dimension), 1 / total);
        List<double[]> all = new ArrayList<>(points);
        for (int k = 0; k < 2 * dimension; k++) {
            double[] axis = new double[dimension];
            axis[k / 2] = (k % 2 == 0 ? 1 : -1) * Math.sqrt(dimension);
            all.add(Vectors.add(Vectors.dots(spread.root(), dimension, axis), 1, inertia > 0 ? spread.mean() : centre));
        }
        double[] allWeights = Arrays.copyOf(weights, all.size());
        Arrays.fill(allWeights, weights.length, allWeights.length, own / (2 * dimension));
        return of(all, allWeights).orElse(this);
    }

    /** The same shape about another centre. */
    Blob about(double[] centre) {
        return new Blob(new Spread(centre, spread.root(), spread.inverse()));
    }

    /** The scores that belong to a standard normal input. */
    double[] place(double[] input) {
        return spread.colour(Arrays.stream(input)
                .map(x -> scale * x * Math.sqrt(1 + stretch * x * x))
                .toArray());
    }

    /** Up to the constant of the standard normal law. */
    double logDensity(double[] scores) {
        double squares = 0;
        double slopes = 1;
        double[] mean = spread.mean();
        for (int j = 0; j < dimension; j++) {
            double[] row = spread.inverse()[j];
            double white = 0;
            for (int k = 0; k <= j; k++) {
                white += row[k] * (scores[k] - mean[k]);
            }
            // This root is 1 + 2 a x^2, and the stretch's slope is c (1 + 2 a x^2) / sqrt(1 + a x^2).
            double stretched = white * white / (scale * scale);
            double root = Math.sqrt(1 + 4 * stretch * stretched);
            double share = 2 / (1 + root);
            squares += stretched * share;
            slopes *= root * root * share;
        }
        return -(squares + Math.log(slopes)) / 2 - logDeterminant;
    }
}
