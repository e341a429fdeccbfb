package dev.quadrille.numerics.probability;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.Optional;

/** The law of mean + root z, for standard normal z. The root is lower triangular. */
public record Spread(double[] mean, double[][] root, double[][] inverse) {
    /**
     * The mean and covariance of weighted points. Orthogonalising the coordinates gives the Cholesky factor without
     * squaring a thin direction's width. Empty if the points lie in a plane.
     *
     * @param weights with the sum 1
     * @param scores receives z at all points, times the roots of their weights, coordinate by coordinate
     */
    public static Optional<Spread> of(double[][] points, double[] weights, Basis scores) {
        int dimension = points[0].length;
        double[] mean = Vectors.combination(weights, points, dimension);
        double[][] centred = new double[points.length][];
        Arrays.setAll(centred, i -> Vectors.scale(Vectors.add(points[i].clone(), -1, mean), Math.sqrt(weights[i])));
        double[][] root = Matrices.transpose(centred, dimension);
        Arrays.setAll(root, j -> Arrays.copyOf(scores.include(root[j], 1e-13 * Vectors.norm(root[j])), dimension));
        return scores.size() < dimension
                ? Optional.empty()
                : Optional.of(
                        new Spread(mean, root, Matrices.invert(Matrices.block(root, 0, dimension, 0, dimension))));
    }

    public double[] whiten(double[] point) {
        return Vectors.dots(inverse, inverse.length, Vectors.add(point.clone(), -1, mean));
    }

    public double[] colour(double[] white) {
        return Vectors.add(Vectors.dots(root, root.length, white), 1, mean);
    }
}
