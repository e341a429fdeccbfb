package dev.quadrille.priors;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Independent beta parameters, on any interval. */
@Component
public final class BetaPrior implements Prior {
    private static final Setting<Double> ALPHA = Shapes.setting("alpha", "a in the density x^(a-1) (1-x)^(b-1)");
    private static final Setting<Double> BETA = Shapes.setting("beta", "b in the density x^(a-1) (1-x)^(b-1)");
    private static final Setting<Double> LOWER =
            Setting.number("lower", "the value at x = 0").orElse(0.0);
    private static final Setting<Double> UPPER =
            Setting.number("upper", "the value at x = 1").orElse(1.0);

    @Override
    public String type() {
        return "beta";
    }

    @Override
    public String summary() {
        return "Each parameter is beta distributed between two bounds.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ALPHA, BETA, LOWER, UPPER);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        Law law = Beta.of(settings.get(ALPHA), settings.get(BETA), Bounds.read(settings, LOWER, UPPER));
        return IndependentLaws.repeat(law, setup.dimension());
    }
}
