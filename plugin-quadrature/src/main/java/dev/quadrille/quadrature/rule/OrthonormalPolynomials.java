package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;

/**
 * The polynomials with mean(p_j p_k) = 1 if j = k, else 0: scaled Legendre for the uniform variable, scaled Hermite for
 * the normal one. They satisfy x p_k = b_(k+1) p_(k+1) + b_k p_(k-1).
 */
public final class OrthonormalPolynomials {
    private OrthonormalPolynomials() {}

    /** Writes p_0(x) to p_(out.length - 1)(x). */
    public static void values(StandardVariable variable, double x, double[] out) {
        double previous = 0;
        double current = 1;
        double b = 0;
        for (int k = 1; k <= out.length; k++) {
            out[k - 1] = current;
            double nextB = variable == StandardVariable.UNIFORM ? k / Math.sqrt(4.0 * k * k - 1) : Math.sqrt(k);
            // The reciprocal keeps the division off the chain of dependent operations.
            double next = (x * current - b * previous) * (1 / nextB);
            previous = current;
            current = next;
            b = nextB;
        }
    }

    /** b_0 = 0, then b_1 to b_degree, in extended precision. */
    static Wide[] recurrence(StandardVariable variable, int degree) {
        Wide[] b = new Wide[degree + 1];
        b[0] = Wide.ZERO;
        for (int k = 1; k <= degree; k++) {
            b[k] = variable == StandardVariable.UNIFORM ? Wide.of(k).over(Wide.sqrt(4.0 * k * k - 1)) : Wide.sqrt(k);
        }
        return b;
    }
}
