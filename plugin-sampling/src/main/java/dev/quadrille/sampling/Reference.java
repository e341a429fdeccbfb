package dev.quadrille.sampling;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A Gaussian law of positions, which preconditioned Crank-Nicolson steps leave unchanged. Only the target's departure
 * from it can refuse a step, however many dimensions there are (Cotter, Roberts, Stuart and White, 2013).
 */
interface Reference {
    Reference STANDARD = new Reference() {
        @Override
        public double[] step(double[] position, double size, RandomGenerator random) {
            double[] noise = Vectors.scale(Vectors.gaussian(position.length, random), size);
            return Vectors.add(noise, Math.sqrt(1 - size * size), position);
        }

        @Override
        public double logExcess(double[] position) {
            return 0;
        }
    };

    /** A step of a size up to 1, which gives an independent draw. */
    double[] step(double[] position, double size, RandomGenerator random);

    /** The log of the standard normal density over this law's, up to a constant. */
    double logExcess(double[] position);

    /** The law with the mean and covariance of weighted walkers; the standard one where they are too few to tell. */
    static Reference fit(List<Walker> walkers, double[] weights) {
        int dimension = walkers.get(0).position().length;
        if (dimension == 0 || walkers.size() < 32 * dimension) {
            return STANDARD;
        }
        double[][] positions = walkers.stream().map(Walker::position).toArray(double[][]::new);
        double[] mean = Vectors.combination(weights, positions, dimension);
        Arrays.setAll(
                positions, i -> Vectors.scale(Vectors.add(positions[i].clone(), -1, mean), Math.sqrt(weights[i])));
        // Orthogonalising the coordinates gives the Cholesky factor without squaring a thin direction's width.
        double[][] root = Matrices.transpose(positions, dimension);
        Basis basis = new Basis();
        Arrays.setAll(root, j -> basis.include(root[j], 1e-13 * Vectors.norm(root[j])));
        if (basis.size() < dimension) {
            return STANDARD;
        }
        Arrays.setAll(root, j -> Arrays.copyOf(root[j], dimension));
        return new Fitted(mean, root, Matrices.invert(Matrices.block(root, 0, dimension, 0, dimension)));
    }

    /** The law of mean + root z. */
    record Fitted(double[] mean, double[][] root, double[][] inverse) implements Reference {
        @Override
        public double[] step(double[] position, double size, RandomGenerator random) {
            double[] white = STANDARD.step(whiten(position), size, random);
            return Vectors.add(Vectors.dots(root, root.length, white), 1, mean);
        }

        @Override
        public double logExcess(double[] position) {
            double[] white = whiten(position);
            return (Vectors.dot(white, white) - Vectors.dot(position, position)) / 2;
        }

        private double[] whiten(double[] position) {
            return Vectors.dots(inverse, inverse.length, Vectors.add(position.clone(), -1, mean));
        }
    }
}
