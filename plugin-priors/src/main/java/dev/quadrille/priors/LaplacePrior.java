package dev.quadrille.priors;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Independent parameters with two-sided exponential densities, perhaps cut off. */
@Component
public final class LaplacePrior implements Prior {
    private static final Setting<Double> LOCATION =
            Setting.number("location", "the median before truncation").orElse(0.0);
    private static final Setting<Double> SCALE = Setting.positive(
                    "scale", "the distance over which the density falls by a factor of e")
            .orElse(1.0);

    @Override
    public String type() {
        return "laplace";
    }

    @Override
    public String summary() {
        return "Each parameter's density is exp(-|x - location| / scale), within any bounds.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LOCATION, SCALE, Bounds.LOWER, Bounds.UPPER);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        return IndependentLaws.repeat(
                Laplace.of(settings.get(LOCATION), settings.get(SCALE), Bounds.cut(settings)), setup.dimension());
    }
}
