package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** The Gauss rule of k + 1 points at level k. Levels share only the centre. */
@Component(service = QuadratureRule.class)
public final class GaussLegendre extends BuiltInRule {
    public GaussLegendre() {
        super(
                "gauss-legendre",
                "Gauss points for a uniform variable, not nested: 1, 2, 3, 4, ...",
                Map.of(StandardVariable.UNIFORM, new Offer(10, 512)));
    }

    @Override
    Quadrature build(StandardVariable variable, int level) {
        return Gauss.of(variable, level + 1);
    }
}
