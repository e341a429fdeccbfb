package dev.quadrille.parabolic;

import dev.quadrille.numerics.kernel.Loops;
import dev.quadrille.numerics.kernel.Sweeps;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * One product g(t) h(x) of the right-hand sides. Its part of the state at step n is f_n(S) M^-1 h, where S = (M + K /
 * shift)^-1 M and f_n(s) is the response of a mode with eigenvalue s. Immutable.
 */
final class Term {
    /** The error allowed, as a share of the state's size at the same step. */
    private static final double TOLERANCE = 1e-14;
    /** What rounding alone leaves of the error formula, as a share of its summands. */
    private static final double ROUNDING = 4e-15;

    /** M^-1 h, scaled to a largest entry of 1. */
    final double[] start;

    private final Probes probes;
    private final Response response;
    private final double shiftTimesTau;
    private final double normToMean;
    /** Eigenvalues spread over all that S can have, and the responses at them. */
    private final double[] trials;

    private final double[][] trialResponses;

    Term(Grid grid, Probes probes, Product product, double shift) {
        this.probes = probes;
        Lanes mass = new Lanes(Sweeps.PLAIN, grid.cells());
        mass.factor(0);
        mass.step(product.space());
        double size = Product.largest(mass.state);
        start = mass.state;
        Arrays.setAll(start, node -> start[node] / size);
        response = new Response(Product.scaled(product.time(), size), probes.steps);
        shiftTimesTau = shift * grid.tau();
        normToMean = 1 / Math.sqrt(6.0 * grid.cells());
        // A response varies only with decay rates between about 1 / (last time) and 1 / tau, and smoothly in their log.
        DoubleStream.Builder eigenvalues = DoubleStream.builder().add(0).add(1);
        for (double rateTimesTau = 0.3 / probes.lastStep(); rateTimesTau < 10; rateTimesTau *= 4) {
            eigenvalues.add(shiftTimesTau / (shiftTimesTau + rateTimesTau));
        }
        trials = eigenvalues.build().toArray();
        trialResponses = new double[trials.length][];
        Arrays.setAll(trialResponses, k -> responseAt(trials[k]));
    }

    private double[] responseAt(double eigenvalue) {
        double damping = shiftTimesTau * (1 - eigenvalue);
        return response.at(eigenvalue / (eigenvalue + damping), damping / (eigenvalue + damping));
    }

    /** About how many cycles one lane takes at this rank. */
    double cost(int rank) {
        double perVector = 1.8 * start.length + response.cost() + 8.0 * probes.steps.length + probes.readings() / 2.0;
        return rank * (perVector + rank * (50 + probes.nodes.length / 3.0));
    }

    /**
     * Adds this term to a lane's readings, if the Lanczos vectors so far are enough.
     *
     * @param sizes the size of the terms before at each step that is read; grows by this one's
     */
    boolean addIfAccurate(Lanczos lanczos, int lane, double[] sizes, double[] readings) {
        int rank = lanczos.rank();
        double norm = lanczos.beta[lane][0];
        RitzPairs ritz = new RitzPairs(lanczos.alpha[lane], lanczos.beta[lane], rank);
        double[][] responses = new double[rank][];
        double[] grown = sizes.clone();
        double[] largest = new double[sizes.length];
        for (int i = 0; i < rank; i++) {
            responses[i] = responseAt(ritz.values[i]);
            raise(grown, responses[i], norm * normToMean * ritz.first[i]);
            raise(largest, responses[i], 1);
        }
        double residual = norm * normToMean * lanczos.beta[lane][rank];
        for (int trial = 0; trial < trials.length; trial++) {
            if (!passes(trial, ritz, residual, responses, grown, largest)) {
                return false;
            }
        }
        System.arraycopy(grown, 0, sizes, 0, sizes.length);
        ritz.rotate(lanczos.entries[lane]);
        add(lanczos.entries[lane], Product.scaled(ritz.first, norm), responses, readings);
        return true;
    }

    private static void raise(double[] bounds, double[] values, double factor) {
        for (int k = 0; k < bounds.length; k++) {
            double size = Math.abs(factor * values[k]);
            if (size > bounds[k]) {
                bounds[k] = size;
            }
        }
    }

    /**
     * The error is e(S) times the next Lanczos vector, where e(s) = residual * sum of first_i last_i (f(s_i) - f(s)) /
     * (s_i - s) over the Ritz pairs. So the largest |e(s)| bounds it; this tests one s at every step that is read.
     */
    private boolean passes(
            int trial, RitzPairs ritz, double residual, double[][] responses, double[] sizes, double[] largest) {
        double[] weights = new double[responses.length];
        double total = 0;
        double magnitude = 0;
        for (int i = 0; i < weights.length; i++) {
            double gap = ritz.values[i] - trials[trial];
            if (gap == 0) {
                return true; // e is smooth, so the neighbouring trials speak for this one
            }
            weights[i] = residual * ritz.first[i] * ritz.last[i] / gap;
            total += weights[i];
            magnitude += Math.abs(weights[i]);
        }
        double[] own = trialResponses[trial];
        double[] errors = Product.scaled(own, -total);
        Loops.addCombination(errors, responses, weights, weights.length, 0, errors.length);
        for (int k = 1; k < errors.length; k++) {
            double allowed = TOLERANCE * sizes[k] + ROUNDING * magnitude * (largest[k] + Math.abs(own[k]));
            if (!(Math.abs(errors[k]) <= allowed)) {
                return false;
            }
        }
        return true;
    }

    private void add(double[][] modes, double[] amplitudes, double[][] responses, double[] readings) {
        int rank = amplitudes.length;
        double[] weights = new double[rank];
        double[] state = new double[probes.nodes.length];
        for (int k = 1; k < probes.steps.length; k++) {
            for (int i = 0; i < rank; i++) {
                weights[i] = amplitudes[i] * responses[i][k];
            }
            int from = probes.firstReading[k];
            int to = probes.firstReading[k + 1];
            if (to - from > 8 + state.length / 8) {
                Arrays.fill(state, 0);
                Loops.addCombination(state, modes, weights, rank, 0, state.length);
                for (int r = from; r < to; r++) {
                    readings[r] += state[probes.nodeIndex[r]];
                }
            } else {
                for (int r = from; r < to; r++) {
                    double sum = 0;
                    for (int i = 0; i < rank; i++) {
                        sum = Math.fma(modes[i][probes.nodeIndex[r]], weights[i], sum);
                    }
                    readings[r] += sum;
                }
            }
        }
    }
}
