package dev.quadrille.sampling;

import dev.quadrille.numerics.dense.Vectors;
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
}
