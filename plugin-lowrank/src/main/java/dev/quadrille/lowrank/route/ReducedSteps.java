package dev.quadrille.lowrank.route;

import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.BitSet;
import java.util.List;

/**
 * A sweep's steps in an Arnoldi basis, and their error. Step n leaves the residual rho_n v, with one vector v for all
 * steps. In a mode with tau L = x M, the error obeys e_n = (e_(n-1) + (1 + s x) rho_n) / (1 + x). For symmetric matrices
 * x is real, and the largest error over x is a bound. Otherwise the bound is the sum of s |rho_n|.
 */
final class ReducedSteps {
    private static final double MODE_RATIO = 1.25;

    private final double[][] coordinates;
    private double error;

    /** @param hessenberg its columns, the last with the entry that leaves the basis */
    ReducedSteps(List<double[]> hessenberg, double length, double shift, BitSet needed, boolean symmetric) {
        int rank = hessenberg.size();
        double leak = hessenberg.get(rank - 1)[rank] / shift;
        double[][] columns = Matrices.block(hessenberg.toArray(double[][]::new), 0, rank, 0, rank);
        double[][] left = Matrices.scale(Matrices.block(columns, 0, rank, 0, rank), (shift - 1) / shift);
        for (int k = 0; k < rank; k++) {
            left[k][k] += 1 / shift;
        }
        double[][] advance = Matrices.transpose(Vectors.combinations(columns, Matrices.invert(left), rank), rank);
        double[] decays = decays(needed.length());
        double[] modes = new double[decays.length];
        double sum = 0;
        double growth = 1;
        coordinates = new double[needed.length()][];
        double[] y = new double[rank];
        y[0] = length;
        coordinates[0] = y;
        for (int n = 1; n < coordinates.length; n++) {
            double[] next = Vectors.dots(advance, rank, y);
            double rho = leak * ((shift - 1) * next[rank - 1] - shift * y[rank - 1]);
            y = next;
            sum += shift * Math.abs(rho);
            for (int k = 0; k < modes.length; k++) {
                modes[k] = decays[k] * modes[k] + (shift - (shift - 1) * decays[k]) * rho;
            }
            if (needed.get(n)) {
                coordinates[n] = y;
                // A model that amplifies its state amplifies errors as well.
                growth = Math.max(growth, Vectors.norm(y) / length);
                error = Math.max(error, growth * (symmetric ? 2 * largest(modes) : sum));
            }
        }
    }

    /** Samples of 1 / (1 + x), from modes that outlast all steps to those that one step ends. */
    private static double[] decays(int steps) {
        double[] decays = new double[(int) (StrictMath.log(1e5 * steps) / StrictMath.log(MODE_RATIO))];
        double x = 0.1 / steps;
        for (int k = 0; k < decays.length; k++, x *= MODE_RATIO) {
            decays[k] = 1 / (1 + x);
        }
        return decays;
    }

    private static double largest(double[] values) {
        double largest = 0;
        for (double value : values) {
            largest = Math.max(largest, Math.abs(value));
        }
        return largest;
    }

    double[][] coordinates() {
        return coordinates;
    }

    double error() {
        return error;
    }
}
