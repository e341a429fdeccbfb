package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/**
 * Symmetric weighted Leja points (after Narayan and Jakeman, 2014). Each level adds the pair +-x at which the square
 * root of the density, times the product of the distances to all earlier nodes, is largest.
 */
@Component(service = QuadratureRule.class)
public final class WeightedLeja extends BuiltInRule {
    public WeightedLeja() {
        super(
                "weighted-leja",
                "Nested points for a uniform or normal variable, two more at each level: 1, 3, 5, 7, ...",
                Map.of(StandardVariable.UNIFORM, new Offer(20, 256), StandardVariable.NORMAL, new Offer(20, 256)));
    }

    @Override
    Quadrature build(StandardVariable variable, int level) {
        return Symmetric.interpolatory(variable, LejaSequence.of(variable, level));
    }
}
