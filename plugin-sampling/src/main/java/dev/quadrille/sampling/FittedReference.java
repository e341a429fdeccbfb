package dev.quadrille.sampling;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Spread;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A Gaussian with the mean and covariance of some particles along the directions that the data inform, and standard
 * across them. Few particles can give that much; a full covariance would be mostly noise.
 *
 * @param directions orthonormal
 * @param along the law of a position's coordinates in them
 */
record FittedReference(double[][] directions, Spread along) implements Reference {
    private static final int LEAST_PARTICLES_PER_VARIABLE = 16;

    /** The directions are those in which the observations change, by regression over the particles. */
    static Reference of(List<Walker> particles, double[] weights, int observations) {
        double[][] positions = particles.stream().map(Walker::position).toArray(double[][]::new);
        int dimension = positions[0].length;
        if (particles.size() < LEAST_PARTICLES_PER_VARIABLE * dimension) {
            return STANDARD;
        }
        int heaviest = IntStream.range(0, weights.length)
                .boxed()
                .max(Comparator.comparingDouble(i -> weights[i]))
                .orElseThrow();
        Basis scores = new Basis();
        return Spread.of(positions, weights, scores)
                .flatMap(whole -> {
                    Basis informed = new Basis();
                    for (int k = 0; k < observations && informed.size() < dimension; k++) {
                        int datum = k;
                        double[] values = new double[weights.length];
                        double first = particles.get(heaviest).draw().solution().outputs()[datum];
                        Arrays.setAll(
                                values,
                                i -> weights[i] == 0
                                        ? 0
                                        : Math.sqrt(weights[i])
                                                * (particles
                                                                .get(i)
                                                                .draw()
                                                                .solution()
                                                                .outputs()[datum]
                                                        - first));
                        double[] slope = Vectors.combination(scores.coordinates(values), whole.inverse(), dimension);
                        informed.include(slope, 1e-6 * Vectors.norm(slope));
                    }
                    return Spread.of(Vectors.dots(positions, informed.vectors()), weights, new Basis())
                            .<Reference>map(along -> new FittedReference(informed.vectors(), along));
                })
                .orElse(STANDARD);
    }

    @Override
    public double[] step(double[] position, double size, RandomGenerator random) {
        double[] moved = STANDARD.step(position, size, random);
        double[] wanted = along.colour(STANDARD.step(along.whiten(coordinates(position)), size, random));
        return Vectors.add(
                moved, 1, Vectors.combination(Vectors.add(wanted, -1, coordinates(moved)), directions, moved.length));
    }

    @Override
    public double logExcess(double[] position) {
        double[] coordinates = coordinates(position);
        double[] white = along.whiten(coordinates);
        return (Vectors.dot(white, white) - Vectors.dot(coordinates, coordinates)) / 2;
    }

    private double[] coordinates(double[] position) {
        return Vectors.dots(directions, directions.length, position);
    }
}
