package dev.quadrille.quadrature.grid;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.rule.Gauss;
import dev.quadrille.quadrature.rule.OrthonormalPolynomials;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns a function's values at one level into a polynomial with the same mean as the quadrature gives.
 *
 * <p>This is interpolation where that is stable. It is not at the higher Patterson and Genz-Keister nodes; there, and
 * for long rules, it is the discrete projection on the degrees that the rule keeps orthogonal.
 *
 * @param degrees block l is the degrees that level l first reaches
 * @param matrix for each degree, the weights along the level's span that give its orthonormal coefficient
 */
public record Projection(Span degrees, double[][] matrix) {
    /** Interpolation costs n^3 for each level. */
    private static final int MOST_INTERPOLATED = 129;

    private static final int MOST_INTERPOLATED_IF_DOUBLING = 513;
    /** Keeps the matrix of the longest rules within about 100 MB. */
    private static final int MOST_DEGREES = 2048;
    /** The mean square gain of noise that interpolation may have; it is 1 at Gauss nodes. */
    private static final double LARGEST_GAIN = 1e3;

    public static Projection of(StandardVariable variable, Levels.Level level, @Nullable Projection below) {
        Quadrature rule = level.quadrature();
        int orthogonal = Math.min(MOST_DEGREES, Math.min(rule.size(), rule.exactness() / 2 + 1));
        boolean doubles = below != null && 2 * rule.size() > 3 * below.degrees().length();
        boolean affordable = rule.size() <= (doubles ? MOST_INTERPOLATED_IF_DOUBLING : MOST_INTERPOLATED);
        double[][] rows = orthogonal < rule.size() && affordable ? interpolation(variable, rule.nodes()) : null;
        if (rows == null) {
            rows = weightedPolynomials(variable, rule, orthogonal);
        }
        rows[0] = rule.weights();
        Span degrees = below == null
                ? new Span(new int[] {rows.length})
                : below.degrees().plus(Math.max(0, rows.length - below.degrees().length()));
        double[][] matrix = new double[degrees.length()][level.span().length()];
        for (int degree = 0; degree < rows.length; degree++) {
            for (int i = 0; i < rule.size(); i++) {
                matrix[degree][level.positions()[i]] = rows[degree][i];
            }
        }
        return new Projection(degrees, matrix);
    }

    /**
     * The weights of the lowest coefficient of a parity (0 or 1) that this level adds, or null if it adds none. As the
     * surplus measures what quadrature missed at the level below, this measures what the polynomial missed.
     */
    public double @Nullable [] firstNew(int level, int parity) {
        int degree = degrees.start(level) + Math.floorMod(parity - degrees.start(level), 2);
        return degree < matrix.length ? matrix[degree] : null;
    }

    /** Row a holds w_i P_a(x_i). */
    public static double[][] weightedPolynomials(StandardVariable variable, Quadrature rule, int count) {
        double[][] rows = new double[count][rule.size()];
        double[] polynomials = new double[count];
        for (int i = 0; i < rule.size(); i++) {
            OrthonormalPolynomials.values(variable, rule.nodes()[i], polynomials);
            for (int degree = 0; degree < count; degree++) {
                rows[degree][i] = rule.weights()[i] * polynomials[degree];
            }
        }
        return rows;
    }

    /** Column i holds the coefficients of the Lagrange polynomial of node i; null if they amplify noise. */
    private static double @Nullable [][] interpolation(StandardVariable variable, double[] nodes) {
        int n = nodes.length;
        Quadrature gauss = Gauss.of(variable, n);
        double[][] transform = weightedPolynomials(variable, gauss, n);
        double[][] rows = new double[n][n];
        double[] lagrange = new double[n];
        double[] polynomials = new double[n];
        double gain = 0;
        for (int i = 0; i < n; i++) {
            Arrays.fill(lagrange, 1);
            for (int other = 0; other < n; other++) {
                if (other != i) {
                    double scale = 1 / (nodes[i] - nodes[other]);
                    for (int g = 0; g < n; g++) {
                        lagrange[g] *= (gauss.nodes()[g] - nodes[other]) * scale;
                    }
                }
            }
            double norm = 0;
            for (int degree = 0; degree < n; degree++) {
                rows[degree][i] = Vectors.dot(transform[degree], lagrange);
                norm += rows[degree][i] * rows[degree][i];
            }
            OrthonormalPolynomials.values(variable, nodes[i], polynomials);
            gain += norm * Vectors.dot(polynomials, polynomials) / n;
        }
        return gain <= LARGEST_GAIN ? rows : null;
    }
}
