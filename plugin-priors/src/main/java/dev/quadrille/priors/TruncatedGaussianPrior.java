package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.numerics.probability.TruncatedGaussian;
import java.util.List;
import java.util.Optional;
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
    private static final Setting<Optional<Double>> LOWER = bound("lower", "the least value; leave it out for none");
    private static final Setting<Optional<Double>> UPPER = bound("upper", "the greatest value; leave it out for none");

    private static Setting<Optional<Double>> bound(String key, String help) {
        return Setting.of(
                        key,
                        help,
                        "number",
                        value -> value.content() instanceof Double end && end.isInfinite() ? end : value.number())
                .optional();
    }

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
        Interval support = Bounds.between(
                settings,
                LOWER,
                settings.get(LOWER).orElse(Double.NEGATIVE_INFINITY),
                UPPER,
                settings.get(UPPER).orElse(Double.POSITIVE_INFINITY));
        double mean = settings.get(MEAN);
        double std = settings.get(STD);
        if (Math.abs(support.clamp(mean) - mean) > FARTHEST_INTERVAL * std) {
            throw settings.error(
                    mean < support.lower() ? LOWER : UPPER,
                    "leaves only values more than " + FARTHEST_INTERVAL + " standard deviations from the mean, " + mean
                            + "; check mean, std and the bounds");
        }
        return IndependentLaws.repeat(TruncatedGaussian.of(mean, std, support), setup.dimension());
    }
}
