package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** The Gauss rule of 2^k + 1 points at level k. Levels share only the centre. */
@Component(service = QuadratureRule.class)
public final class GaussHermite extends BuiltInRule {
    public GaussHermite() {
        super(
                "gauss-hermite",
                "Gauss points for a normal variable, not nested: 1, 3, 5, 9, 17, ...",
                Map.of(StandardVariable.NORMAL, new Offer(40, 10)));
    }

    @Override
    Quadrature build(StandardVariable variable, int level) {
        return Gauss.of(variable, (1 << level) + 1);
    }
}
