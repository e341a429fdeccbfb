package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.Reading;
import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** A space-time array of low rank: the sum over k of space[k] times time[k]. Nothing changes its vectors. */
record Separated(double[][] space, double[][] time, int size, int steps) {
    int rank() {
        return space.length;
    }

    double[] slice(int step) {
        double[] weights = new double[rank()];
        Arrays.setAll(weights, k -> time[k][step]);
        return Vectors.combination(weights, space, size);
    }

    double read(Reading reading, int step) {
        double sum = 0;
        for (int k = 0; k < rank(); k++) {
            sum += reading.of(space[k]) * time[k][step];
        }
        return sum;
    }

    Separated withSpace(double[][] other) {
        return new Separated(other, time, size, steps);
    }

    Separated mapSpace(UnaryOperator<double[]> map) {
        return withSpace(Arrays.stream(space).map(map).toArray(double[][]::new));
    }

    Separated mapTime(int newSteps, UnaryOperator<double[]> map) {
        return new Separated(space, Arrays.stream(time).map(map).toArray(double[][]::new), size, newSteps);
    }

    Separated plus(Separated other) {
        return new Separated(Matrices.stack(space, other.space), Matrices.stack(time, other.time), size, steps);
    }

    /** The same array to rounding, with orthonormal time vectors: those of the given basis, which grows as needed. */
    Separated orthonormalInTime(Basis basis) {
        double[][] weighted = new double[rank()][];
        Arrays.setAll(weighted, k -> Vectors.scale(time[k].clone(), Vectors.norm(space[k])));
        basis.includeAll(weighted, 4 * Math.ulp(Vectors.norm(weighted)));
        double[][] vectors = basis.vectors();
        return new Separated(Vectors.combinations(Vectors.dots(vectors, time), space, size), vectors, size, steps);
    }

    /** Takes slices one by one, and keeps only their new directions. */
    static final class Collector {
        private final Basis basis = new Basis();
        private final double[][] coordinates;
        private final int size;
        private final double accuracy;
        private double largest;

        Collector(int size, int steps, double accuracy) {
            this.size = size;
            this.accuracy = accuracy;
            coordinates = new double[steps][0];
        }

        /** Uses the slice up. */
        void add(double[] slice, int step) {
            double norm = Vectors.norm(slice);
            largest = Math.max(largest, norm);
            if (norm > 0) {
                coordinates[step] = basis.include(slice, error());
            }
        }

        /** Bounds the norm of what each slice has lost. */
        double error() {
            return accuracy * largest;
        }

        Separated result() {
            return new Separated(
                    basis.vectors(), Matrices.transpose(coordinates, basis.size()), size, coordinates.length);
        }
    }
}
