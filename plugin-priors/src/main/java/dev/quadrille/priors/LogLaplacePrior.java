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

/** Independent positive parameters whose logarithms follow Laplace's law, perhaps cut off. */
@Component
public final class LogLaplacePrior implements Prior {
    private static final Setting<Double> LOG_LOCATION = Setting.number(
                    "log-location", "the median of the natural logarithm before truncation")
            .orElse(0.0);
    private static final Setting<Double> LOG_SCALE =
            Setting.positive("log-scale", "the scale of the natural logarithm").orElse(1.0);

    @Override
    public String type() {
        return "log-laplace";
    }

    @Override
    public String summary() {
        return "Each parameter's natural logarithm follows Laplace's law, within any bounds.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LOG_LOCATION, LOG_SCALE, Bounds.LOWER, Bounds.UPPER);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        double location = Exponential.logOfMedian(settings, LOG_LOCATION);
        Law law = Exponential.of(
                Bounds.cutPositive(settings), logs -> Laplace.of(location, settings.get(LOG_SCALE), logs));
        return IndependentLaws.repeat(law, setup.dimension());
    }
}
