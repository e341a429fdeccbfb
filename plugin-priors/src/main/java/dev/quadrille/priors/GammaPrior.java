package dev.quadrille.priors;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Independent gamma parameters. */
@Component
public final class GammaPrior implements Prior {
    private static final Setting<Double> SHAPE = Shapes.setting("shape", "k in the density x^(k-1) exp(-x / scale)");
    private static final Setting<Double> SCALE =
            Setting.positive("scale", "the mean divided by the shape").orElse(1.0);
    private static final Setting<Optional<Double>> RATE =
            Setting.positive("rate", "1 / scale, to give in its place").optional();

    @Override
    public String type() {
        return "gamma";
    }

    @Override
    public String summary() {
        return "Each parameter is positive and gamma distributed; shape 1 is the exponential law.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(SHAPE, SCALE, RATE);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        if (settings.has(SCALE) && settings.has(RATE)) {
            throw settings.error(RATE, "is given beside scale; keep one of them, since rate = 1 / scale");
        }
        double scale = settings.get(RATE).map(rate -> 1 / rate).orElse(settings.get(SCALE));
        return IndependentLaws.repeat(Gamma.of(settings.get(SHAPE), scale), setup.dimension());
    }
}
