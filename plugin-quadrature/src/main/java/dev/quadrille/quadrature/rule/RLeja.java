package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** The real parts of a Leja sequence on the unit circle: Clenshaw-Curtis's nodes, a pair at a time. */
@Component(service = QuadratureRule.class)
public final class RLeja extends BuiltInRule {
    public RLeja() {
        super(
                "r-leja",
                "Nested Chebyshev points for a uniform variable, two more at each level: 1, 3, 5, 7, ...",
                Map.of(StandardVariable.UNIFORM, new Offer(30, 256)));
    }

    @Override
    Quadrature build(StandardVariable variable, int level) {
        double[] half = new double[level + 1];
        half[1] = 1;
        // In units of pi: 1/4; 1/8, 5/8; ... Each angle a yields a/2, then a/2 + 1/2.
        double[] angles = new double[level];
        for (int i = 1; i < level; i++) {
            angles[i] = i == 1 ? 0.25 : (angles[i / 2] + i % 2) / 2;
            half[i + 1] = Math.abs(ClenshawCurtis.cosPi(angles[i]));
        }
        return Symmetric.interpolatory(variable, half);
    }
}
