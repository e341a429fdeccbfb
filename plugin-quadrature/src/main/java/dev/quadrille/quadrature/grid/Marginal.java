package dev.quadrille.quadrature.grid;

import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.rule.Gauss;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One parameter x as a function of its own standard variable, with product-integration weights for its moments.
 *
 * <p>Integrating x times Theta on the grid would need Theta's whole index set again at the first level of every
 * dimension. Integrating x exactly against the polynomial that stands for Theta needs none of that: a parameter that
 * the data ignore gets its prior moments for free. The functions are g1 = x - mean and g2 = g1^2 - variance, under the
 * prior, so an index adds nothing to the parameters outside its slots.
 */
public final class Marginal {
    private static final int GAUSS_POINTS = 64;
    private static final int DEGREES = 48;

    private final Law law;
    private final Levels levels;
    private final double mean;
    private final double variance;
    private final double truncation;
    /** The orthonormal coefficients of g1 and g2. */
    private final double[][] coefficients = new double[2][DEGREES];

    private final List<double[]> blocks = new ArrayList<>();
    private final List<double[][]> differences = new ArrayList<>();

    private record Transform(double[] nodes, double[][] rows) {}

    /** One for each dimension; equal laws share theirs. */
    public static Marginal[] of(IndependentLaws prior, IndexSet indices) {
        Map<StandardVariable, Transform> transforms = new HashMap<>();
        Map<Law, Marginal> shared = new HashMap<>();
        Marginal[] marginals = new Marginal[prior.dimension()];
        for (int j = 0; j < marginals.length; j++) {
            Law law = prior.laws().get(j);
            Levels levels = indices.axis(j);
            marginals[j] = shared.computeIfAbsent(
                    law,
                    _ -> new Marginal(law, levels, transforms.computeIfAbsent(law.standard(), Marginal::transform)));
        }
        return marginals;
    }

    private static Transform transform(StandardVariable variable) {
        Quadrature gauss = Gauss.of(variable, GAUSS_POINTS);
        return new Transform(gauss.nodes(), Projection.weightedPolynomials(variable, gauss, GAUSS_POINTS));
    }

    private Marginal(Law law, Levels levels, Transform transform) {
        this.law = law;
        this.levels = levels;
        double centre = law.fromStandard(0);
        double[] g1 = new double[transform.nodes().length];
        Arrays.setAll(g1, i -> law.fromStandard(transform.nodes()[i]) - centre);
        double offset = Vectors.dot(transform.rows()[0], g1);
        Arrays.setAll(g1, i -> g1[i] - offset);
        double[] square = new double[g1.length];
        Arrays.setAll(square, i -> g1[i] * g1[i]);
        mean = centre + offset;
        variance = Vectors.dot(transform.rows()[0], square);
        double dropped = 0;
        for (int degree = 1; degree < GAUSS_POINTS; degree++) {
            double first = Vectors.dot(transform.rows()[degree], g1);
            double second = Vectors.dot(transform.rows()[degree], square);
            if (degree < DEGREES) {
                coefficients[0][degree] = first;
                coefficients[1][degree] = second;
            } else {
                dropped += Math.abs(first) / Math.sqrt(variance) + Math.abs(second) / variance;
            }
        }
        truncation = dropped;
    }

    public double mean() {
        return mean;
    }

    public double variance() {
        return variance;
    }

    /** Whether the law's map is smooth enough for these weights to be far better than a tolerance. */
    public boolean isResolved(double tolerance) {
        return truncation <= Math.max(1e-13, 1e-2 * tolerance);
    }

    public void mapUpTo(int level) {
        while (blocks.size() <= level) {
            double[] nodes = levels.get(blocks.size()).block();
            double[] block = new double[nodes.length];
            Arrays.setAll(block, i -> law.fromStandard(nodes[i]));
            blocks.add(block);
        }
    }

    /** The parameter's values at a level's new nodes, once {@link #mapUpTo} has reached it. */
    public double[] block(int level) {
        return blocks.get(level);
    }

    /** The differences between the weights of a level and of the one below, for g1 and for g2. */
    public double[][] differences(int level) {
        while (differences.size() < level) {
            int next = differences.size() + 1;
            double[][] pair = new double[2][];
            for (int g = 0; g < 2; g++) {
                pair[g] = weights(next, coefficients[g]);
                Tensors.addScaled(
                        -1, levels.fromBelow(next, weights(next - 1, coefficients[g])), 0, pair[g], 0, pair[g].length);
            }
            differences.add(pair);
        }
        return differences.get(level - 1);
    }

    private double[] weights(int level, double[] function) {
        double[][] matrix = levels.projection(level).matrix();
        double[] weights = new double[matrix[0].length];
        for (int degree = 1; degree < Math.min(DEGREES, matrix.length); degree++) {
            Tensors.addScaled(function[degree], matrix[degree], 0, weights, 0, weights.length);
        }
        return weights;
    }
}
