package dev.quadrille.lowrank.krylov;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * K ~ U T U' for a positive semidefinite K, by Lanczos with full reorthogonalisation. The misfit Hessian J' J and
 * K = J J' have the same nonzero eigenvalues, and the Hessian's Lanczos vectors span the J' u_j.
 *
 * <p>When the recurrence dies out, random vectors outside U measure the trace that is left. One that finds too much, as
 * beside a repeated eigenvalue, starts the recurrence again.
 *
 * @param remainder bounds the trace of K outside U, and what T leaves out; it fails with a probability below 1e-6
 * @param error bounds the sum of the singular values of the products' errors, in the norm of I + K
 * @param complete whether it ended before its rank limit
 */
public record Lanczos(Basis basis, Tridiagonal projection, double remainder, double error, boolean complete) {
    /** The mean of 8 squared normal variables is below 1 / 100 with probability 1e-7. */
    private static final int PROBES = 8;

    private static final double SAFETY = 100;

    /** What a product with K gives. */
    public interface Product {
        /** K u, if it was asked for. It may be changed. */
        double[] image();

        /** u' K u. */
        double square();

        /** Bounds the image's error in the norm of (I + K)^-1. */
        double error();
    }

    /** The matrix K. */
    public interface Operator<P extends Product> {
        int size();

        P times(double[] u, boolean imageWanted);
    }

    /**
     * Runs the method.
     *
     * @param allowed the remainder at which to stop
     * @param kept is given the product of each vector that joins U, in order
     */
    public static <P extends Product> Lanczos of(
            Operator<P> operator, double allowed, int maxRank, RandomGenerator random, Consumer<P> kept) {
        Basis basis = new Basis();
        int most = Math.min(maxRank, operator.size());
        double[] diagonal = new double[most];
        double[] beside = new double[most];
        double[] errors = new double[most];
        double dropped = 0;
        while (true) {
            Search search =
                    search(operator, basis, basis.size() == most ? Double.POSITIVE_INFINITY : allowed / 2, random);
            if (search.start == null) {
                int rank = basis.size();
                Tridiagonal projection = new Tridiagonal(Arrays.copyOf(diagonal, rank), Arrays.copyOf(beside, rank));
                return new Lanczos(
                        basis,
                        projection,
                        search.trace + dropped,
                        error(projection, diagonal, errors),
                        search.trace <= allowed / 2);
            }
            // K times the probe has little in the directions that the data do not inform, so T falls along its
            // diagonal.
            double[] next = operator.times(search.start, true).image();
            basis.remove(next);
            next = Vectors.norm(next) > 0 ? next : search.start;
            for (double coupling = 0; ; ) {
                int j = basis.size();
                basis.append(next);
                P product = operator.times(next, true);
                kept.accept(product);
                diagonal[j] = product.square();
                beside[j] = coupling;
                errors[j] = product.error();
                next = Vectors.add(product.image(), -diagonal[j], next);
                if (coupling > 0) {
                    Vectors.add(next, -coupling, basis.get(j - 1));
                }
                basis.remove(next);
                coupling = Vectors.norm(next);
                if (basis.size() == most || !(coupling > allowed / (40 * SAFETY))) {
                    dropped += basis.size() == most ? 0 : coupling / (1 + diagonal[j]);
                    break;
                }
            }
        }
    }

    /** @param start a probe that found more than the trace allowed */
    private record Search(double trace, double @Nullable [] start) {}

    private static Search search(Operator<?> operator, Basis basis, double allowed, RandomGenerator random) {
        double trace = 0;
        for (int k = 0; k < PROBES && basis.size() < operator.size(); k++) {
            double[] probe = Vectors.gaussian(operator.size(), random);
            basis.remove(probe);
            trace += SAFETY / PROBES * operator.times(probe, false).square();
            if (trace > allowed) {
                return new Search(trace, probe);
            }
        }
        return new Search(trace, null);
    }

    private static double error(Tridiagonal projection, double[] diagonal, double[] errors) {
        double[] weights = projection.inverseDiagonal();
        double sum = 0;
        for (int j = 0; j < weights.length; j++) {
            sum += errors[j] * Math.sqrt(weights[j]) + Math.ulp(diagonal[j]) * weights[j];
        }
        return sum;
    }

    /** A new array: U (I + T)^-1 U' b. */
    public double[] solveWithin(double[] b) {
        return Vectors.combination(projection.solve(basis.coordinates(b)), basis.vectors(), b.length);
    }

    /** A new array: (I + U T U')^-1 b. */
    public double[] solve(double[] b) {
        double[] outside = b.clone();
        double[] within = projection.solve(basis.remove(outside));
        double[] x = Vectors.combination(within, basis.vectors(), b.length);
        return basis.size() == b.length ? x : Vectors.add(x, 1, outside);
    }
}
