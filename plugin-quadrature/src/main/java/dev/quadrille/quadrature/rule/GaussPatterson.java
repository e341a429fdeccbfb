package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Patterson's nested extensions of the three-point Gauss rule, to 511 points, and Gauss rules beyond. */
@Component(service = QuadratureRule.class)
public final class GaussPatterson extends BuiltInRule {
    public GaussPatterson() {
        super(
                "gauss-patterson",
                "The most exact nested points for a uniform variable: 1, 3, 7, 15, 31, ...",
                Map.of(StandardVariable.UNIFORM, new Offer(50, 11)));
    }

    @Override
    Quadrature build(StandardVariable variable, int level) {
        return level < ExtensionTables.PATTERSON.size()
                ? Symmetric.tabulated(ExtensionTables.PATTERSON.get(level), (3 << level) - 1)
                : Gauss.of(variable, (2 << level) - 1);
    }
}
