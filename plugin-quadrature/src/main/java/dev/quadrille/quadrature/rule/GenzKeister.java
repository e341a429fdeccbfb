package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Genz and Keister's nested extensions of the three-point Gauss rule, to 35 points, and Gauss rules beyond. */
@Component(service = QuadratureRule.class)
public final class GenzKeister extends BuiltInRule {
    private static final int[] EXACTNESS = {1, 5, 15, 29, 51};

    public GenzKeister() {
        super(
                "genz-keister",
                "The most exact nested points for a normal variable: 1, 3, 9, 19, 35, then Gauss points.",
                Map.of(StandardVariable.NORMAL, new Offer(50, 9)));
    }

    @Override
    Quadrature build(StandardVariable variable, int level) {
        return level < EXACTNESS.length
                ? Symmetric.tabulated(ExtensionTables.GENZ_KEISTER.get(level), EXACTNESS[level])
                : Gauss.of(variable, (2 << level) + 1);
    }
}
