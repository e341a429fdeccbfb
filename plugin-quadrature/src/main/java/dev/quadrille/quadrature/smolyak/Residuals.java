package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Solution;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.grid.Marginal;
import dev.quadrille.quadrature.grid.SparseGrid;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.Arrays;

/** Compares solves at points outside the grid with the grid's polynomials, in units of the tolerance. */
final class Residuals {
    /** Single points are scored on this many signed sums of the errors, so that a field of predictions stays cheap. */
    private static final int SKETCH = 8;

    private final SparseGrid grid;
    private final Posterior posterior;
    private final Integrands integrands;
    private final Chaos chaos;
    /** For each signed sum, its coefficient in each term. */
    private final double[][] sketches;

    private final double[] terms;
    private final double[] errors;

    Residuals(SparseGrid grid, Surpluses surpluses, Posterior posterior) {
        this.grid = grid;
        this.posterior = posterior;
        integrands = posterior.integrands();
        chaos = new Chaos(grid.indices(), surpluses, integrands.count());
        terms = new double[chaos.terms()];
        errors = new double[integrands.count()];
        sketches = new double[Math.min(SKETCH, errors.length)][terms.length];
        double[] sums = new double[sketches.length];
        for (int term = 0; term < terms.length; term++) {
            sketch(chaos.coefficients(term), sums);
            for (int s = 0; s < sums.length; s++) {
                sketches[s][term] = sums[s];
            }
        }
    }

    /** The first sum is Theta over Z alone. */
    private void sketch(double[] values, double[] sums) {
        posterior.errors(values, errors);
        Arrays.fill(sums, 0);
        sums[0] = posterior.relative(values[0]);
        for (int i = 1; i < errors.length; i++) {
            boolean flipped = i * 0x9E3779B9 < 0;
            sums[1 + (i - 1) % (sums.length - 1)] += flipped ? -errors[i] : errors[i];
        }
    }

    /** How far the polynomials are off at one point. */
    double score(double[] standard, double[] point, Solution sample) {
        double[] values = new double[errors.length];
        integrands.add(integrands.theta(sample), sample, integrands.select(point), values, 0);
        double[] sums = new double[sketches.length];
        sketch(values, sums);
        chaos.evaluateTerms(standard, terms);
        double largest = 0;
        for (int s = 0; s < sums.length; s++) {
            largest = Math.max(largest, Math.abs(sums[s] - Vectors.dot(sketches[s], terms)));
        }
        return largest < Double.MAX_VALUE ? largest : Double.MAX_VALUE;
    }

    /** How many errors {@link #over} gives. */
    int count() {
        return errors.length + 2 * grid.indices().dimension();
    }

    /** The mean over an orbit of the signed error in each controlled result: the integrands', then the parameters'. */
    double[] over(Orbit orbit) {
        int rows = orbit.signs().rows();
        double[] means = new double[errors.length];
        double[] spectrum = new double[rows];
        double[] point = new double[grid.indices().dimension()];
        for (int row = 0; row < rows; row++) {
            if (integrands.parameters().length > 0) {
                orbit.write(row, point);
            }
            spectrum[row] = integrands.theta(orbit.sample(row)) / rows;
            integrands.add(spectrum[row], orbit.sample(row), integrands.select(point), means, 0);
        }
        walshTransform(spectrum);
        // Over the rows a term is its value at the seed times the Walsh function of its parity.
        chaos.evaluateTerms(orbit.seed().standard(), terms);
        int[] parities = chaos.parities(orbit.signs().columns());
        for (int term = 0; term < terms.length; term++) {
            spectrum[parities[term]] -= terms[term] * chaos.coefficients(term)[0];
            if (parities[term] == 0) {
                Tensors.addScaled(-terms[term], chaos.coefficients(term), 0, means, 0, means.length);
            }
        }
        double[] result = new double[count()];
        posterior.errors(means, result);
        for (int j = 0; j < point.length; j++) {
            Marginal marginal = grid.marginal(j);
            if (marginal != null && !posterior.isTracked(j)) {
                double even = posterior.relative(spectrum[0]);
                double odd = posterior.relative(spectrum[orbit.signs().columns()[j]]);
                double here = orbit.seed().point()[j] - marginal.mean();
                double mirrored = orbit.mirrored(j) - marginal.mean();
                double d1 = (here * (even + odd) + mirrored * (even - odd)) / 2;
                double d2 = (here * here * (even + odd) + mirrored * mirrored * (even - odd)) / 2
                        - marginal.variance() * even;
                result[errors.length + 2 * j] = posterior.parameter(j).meanError(even, d1);
                result[errors.length + 2 * j + 1] = posterior.parameter(j).stdError(even, d1, d2);
            }
        }
        return result;
    }

    private static void walshTransform(double[] values) {
        for (int half = 1; half < values.length; half *= 2) {
            for (int i = 0; i < values.length; i++) {
                if ((i & half) == 0) {
                    double other = values[i + half];
                    values[i + half] = values[i] - other;
                    values[i] += other;
                }
            }
        }
    }
}
