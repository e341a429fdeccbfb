package dev.quadrille.priors;

import static dev.quadrille.priors.Bounds.LOWER;
import static dev.quadrille.priors.Bounds.UPPER;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.numerics.probability.TruncatedGaussian;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Independent Gaussian parameters, cut off on one side or both. */
@Component
public final class TruncatedGaussianPrior implements Prior {
    /** In standard deviations. The map's error, in units of the law's width, grows with the square of this. */
    private static final int FARTHEST_INTERVAL = 100;

    private static final Setting<Double> MEAN =
            Setting.number("mean", "the mean before truncation").orElse(0.0);
    private static final Setting<Double> STD =
            Setting.positive("std", "the standard deviation before truncation").orElse(1.0);

    @Override
    public String type() {
        return "truncated-gaussian";
    }

    @Override
    public String summary() {
        return "Each parameter is Gaussian, cut off below, above or both.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(MEAN, STD, LOWER, UPPER);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        if (!settings.has(LOWER) && !settings.has(UPPER)) {
            throw settings.error(LOWER, "is missing; add lower, upper or both, or use type = \"gaussian\"");
        }
        return IndependentLaws.repeat(
                cut(settings, settings.get(MEAN), settings.get(STD), Bounds.cut(settings)), setup.dimension());
    }

    /** A Gaussian on an interval that the table's bounds gave. */
    static Law cut(Settings settings, double mean, double std, Interval support) {
        if (Math.abs(support.clamp(mean) - mean) > FARTHEST_INTERVAL * std) {
            throw settings.error(
                    mean < support.lower() ? LOWER : UPPER,
                    "leaves only values more than " + FARTHEST_INTERVAL + " standard deviations from the mean, " + mean
                            + "; check mean, std and the bounds");
        }
        return TruncatedGaussian.of(mean, std, support);
    }
}
