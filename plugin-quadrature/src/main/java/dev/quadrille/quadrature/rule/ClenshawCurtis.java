package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** The 2^k + 1 extrema of a Chebyshev polynomial, with interpolatory weights. */
@Component(service = QuadratureRule.class)
public final class ClenshawCurtis extends BuiltInRule {
    public ClenshawCurtis() {
        super(
                "clenshaw-curtis",
                "Nested Chebyshev points for a uniform variable, end points included: 1, 3, 5, 9, 17, ...",
                Map.of(StandardVariable.UNIFORM, new Offer(40, 12)));
    }

    /** cos(pi a), exact at 0 and 1. Equal fractions give equal bits, at any level and on any machine. */
    static double cosPi(double a) {
        return StrictMath.sin(Math.PI * (0.5 - a));
    }

    @Override
    Quadrature build(StandardVariable variable, int level) {
        int n = 1 << level;
        int middle = n / 2;
        double[] nodes = new double[middle + 1];
        for (int i = 0; i <= middle; i++) {
            nodes[i] = cosPi((double) (middle - i) / n);
        }
        // The usual cosine sum cancels near the ends. With cos 2t = 1 - 2 sin^2 t, all its terms are positive.
        double[] weights = new double[middle + 1];
        for (int j = 0; j <= middle; j++) {
            double sum = 0;
            for (int k = middle; k >= 1; k--) {
                int angle = (k * j) % n;
                double sine = nodes[Math.min(angle, n - angle)];
                sum += (k == middle ? 2 : 4) * sine * sine / (4.0 * k * k - 1);
            }
            weights[middle - j] = (sum + n / ((double) n * n - 1)) / (j == 0 ? 2 * n : n);
        }
        return Symmetric.mirror(nodes, weights, n + 1);
    }
}
