package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import java.util.StringTokenizer;

/** Builds rules from their non-negative half, which makes them symmetric to the bit. */
final class Symmetric {
    private Symmetric() {}

    /** Lists each node but the centre as x, then -x, in the order given. */
    static Quadrature mirror(double[] half, double[] halfWeights, int exactness) {
        int size = 2 * half.length - (half[0] == 0 ? 1 : 0);
        double[] nodes = new double[size];
        double[] weights = new double[size];
        int next = 0;
        for (int i = 0; i < half.length; i++) {
            weights[next] = halfWeights[i];
            if (half[i] != 0) {
                nodes[next++] = half[i];
                weights[next] = halfWeights[i];
                nodes[next] = -half[i];
            }
            next++;
        }
        return new Quadrature(nodes, weights, exactness);
    }

    /** Reads one level of {@link ExtensionTables}. */
    static Quadrature tabulated(String level, int exactness) {
        StringTokenizer numbers = new StringTokenizer(level);
        double[] half = new double[numbers.countTokens() / 2];
        double[] weights = new double[half.length];
        for (int i = 0; i < half.length; i++) {
            half[i] = Double.parseDouble(numbers.nextToken());
            weights[i] = Double.parseDouble(numbers.nextToken());
        }
        return mirror(half, weights, exactness);
    }

    /**
     * The rule that integrates the interpolating polynomial, in O(n^2) time. In Newton's form, with N_k the product of
     * x^2 - x_j^2 over j &lt; k, the pair i weighs the sum over k &gt;= i of mean(N_k) / prod(x_i^2 - x_j^2; j &lt;= k,
     * j != i).
     *
     * @param half 0, then positive nodes in a Leja order, in which Newton's form is stable
     */
    static Quadrature interpolatory(StandardVariable variable, double[] half) {
        int n = half.length;
        Wide[] b = OrthonormalPolynomials.recurrence(variable, 2 * n);
        Wide[] squares = new Wide[n];
        Wide[] inverseProducts = new Wide[n];
        Wide[] sums = new Wide[n];
        // N_k in the basis p_0, p_2, ..., and scaled, like the products, so that p_2k has the coefficient 1.
        Wide[] newton = {Wide.ONE};
        Wide[] scales = new Wide[n];
        for (int k = 0; k < n; k++) {
            squares[k] = Wide.of(half[k]).times(Wide.of(half[k]));
            scales[k] = b[2 * k + 1].times(b[2 * k + 2]);
            Wide inverse = Wide.ONE;
            for (int i = 0; i < k; i++) {
                Wide inverseGap = Wide.ONE.over(squares[k].minus(squares[i]));
                inverse = inverse.times(scales[i].times(inverseGap));
                inverseProducts[i] = Wide.ZERO.minus(inverseProducts[i].times(scales[k - 1].times(inverseGap)));
                sums[i] = sums[i].plus(newton[0].times(inverseProducts[i]));
            }
            inverseProducts[k] = inverse;
            sums[k] = newton[0].times(inverse);
            newton = nextNewton(newton, squares[k], b, scales);
        }
        double[] weights = new double[n];
        for (int i = 0; i < n; i++) {
            weights[i] = sums[i].high() / (i == 0 ? 1 : 2);
        }
        return mirror(half, weights, 2 * n - 1);
    }

    /** Multiplies by x^2 - square, using x^2 p_2j = s_j p_(2j+2) + (b_2j^2 + b_(2j+1)^2) p_2j + s_(j-1) p_(2j-2). */
    private static Wide[] nextNewton(Wide[] newton, Wide square, Wide[] b, Wide[] s) {
        int k = newton.length - 1;
        Wide[] next = new Wide[k + 2];
        for (int j = 0; j <= k; j++) {
            Wide diagonal = b[2 * j].times(b[2 * j]).plus(b[2 * j + 1].times(b[2 * j + 1]));
            Wide below = j > 0 ? s[j - 1].times(newton[j - 1]) : Wide.ZERO;
            Wide above = j < k ? s[j].times(newton[j + 1]) : Wide.ZERO;
            next[j] = diagonal.minus(square)
                    .times(newton[j])
                    .plus(below)
                    .plus(above)
                    .over(s[k]);
        }
        next[k + 1] = Wide.ONE;
        return next;
    }
}
