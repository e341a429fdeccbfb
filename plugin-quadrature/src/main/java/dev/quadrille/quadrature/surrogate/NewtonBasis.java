package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.grid.Projection;
import dev.quadrille.quadrature.rule.Gauss;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Leja nodes, one more at each level, and their Newton polynomials: h_l is 1 at node l and 0 at the earlier ones. So an
 * index is one solve and one term. The first three nodes are Gauss's, which makes the means of h_3 to h_5 vanish.
 */
public final class NewtonBasis implements QuadratureRule {
    private static final int CANDIDATES = 2048;
    private static final int UNIFORM_NODES = 200;
    private static final int NORMAL_NODES = 100;
    private static final double NORMAL_REACH = 21;

    private final StandardVariable variable;
    private final double[] nodes;
    /** h_l(x) = h_(l-1)(x) (x - node_(l-1)) scale_l. */
    private final double[] scales;

    private final List<double[]> coefficients = new ArrayList<>();

    NewtonBasis(StandardVariable variable) {
        this.variable = variable;
        boolean normal = variable == StandardVariable.NORMAL;
        nodes = new double[normal ? NORMAL_NODES : UNIFORM_NODES];
        scales = new double[nodes.length];
        // No candidate is on a bound, where a model may be singular.
        double[] candidates = new double[CANDIDATES];
        Arrays.setAll(
                candidates,
                i -> normal
                        ? NORMAL_REACH * (1 - (2 * i + 1.0) / CANDIDATES)
                        : StrictMath.cos(Math.PI * (i + 0.5) / CANDIDATES));
        double[] sizes = Arrays.stream(candidates)
                .map(x -> normal ? StrictMath.exp(-x * x / 4) : 1)
                .toArray();
        double gauss = Math.sqrt(normal ? 3 : 0.6);
        double[] values = new double[nodes.length];
        for (int level = 1; level < nodes.length; level++) {
            int best = 0;
            for (int i = 0; i < CANDIDATES; i++) {
                sizes[i] *= Math.abs(candidates[i] - nodes[level - 1]);
                best = sizes[i] > sizes[best] ? i : best;
            }
            nodes[level] = level == 1 ? gauss : level == 2 ? -gauss : candidates[best];
            values(nodes[level], values, level);
            scales[level] = 1 / (values[level - 1] * (nodes[level] - nodes[level - 1]));
        }
    }

    double node(int level) {
        return nodes[level];
    }

    /** The factor that takes h_(level-1)(x) to h_level(x). */
    public double factor(int level, double x) {
        return (x - nodes[level - 1]) * scales[level];
    }

    /** Writes the first so many polynomials' values. */
    void values(double x, double[] values, int count) {
        values[0] = 1;
        for (int level = 1; level < count; level++) {
            values[level] = values[level - 1] * factor(level, x);
        }
    }

    /** The coefficients of h_level in the orthonormal polynomials. */
    double[] orthonormal(int level) {
        while (coefficients.size() <= level) {
            int count = coefficients.size() + 1;
            Quadrature gauss = Gauss.of(variable, count);
            double[] values = new double[count];
            double[] atNodes = Arrays.stream(gauss.nodes())
                    .map(x -> {
                        values(x, values, count);
                        return values[count - 1];
                    })
                    .toArray();
            coefficients.add(Vectors.dots(Projection.weightedPolynomials(variable, gauss, count), count, atNodes));
        }
        return coefficients.get(level);
    }

    @Override
    public String type() {
        return "newton";
    }

    @Override
    public String summary() {
        return "Interpolation nodes, with the weights of the midpoint rule.";
    }

    @Override
    public boolean supports(StandardVariable other) {
        return other == variable;
    }

    @Override
    public int lastLevel(StandardVariable other) {
        return nodes.length - 1;
    }

    @Override
    public Quadrature level(StandardVariable other, int level) {
        double[] weights = new double[level + 1];
        weights[0] = 1;
        return new Quadrature(Arrays.copyOf(nodes, level + 1), weights, 1);
    }
}
