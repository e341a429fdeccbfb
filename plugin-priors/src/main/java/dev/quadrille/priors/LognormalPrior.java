package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.api.prior.StandardVariable;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Independent positive parameters whose logarithms are Gaussian. The keys say that they describe the logarithm. */
@Component
public final class LognormalPrior implements Prior {
    private static final double LARGEST_LOG = 700;

    private static final Setting<Double> LOG_MEAN =
            Setting.number("log-mean", "the mean of the natural logarithm").orElse(0.0);
    private static final Setting<Double> LOG_STD = Setting.positive(
                    "log-std", "the standard deviation of the natural logarithm")
            .orElse(1.0);

    @Override
    public String type() {
        return "lognormal";
    }

    @Override
    public String summary() {
        return "Each parameter's natural logarithm is Gaussian.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LOG_MEAN, LOG_STD);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        double logMean = settings.get(LOG_MEAN);
        if (Math.abs(logMean) > LARGEST_LOG) {
            throw settings.error(
                    LOG_MEAN,
                    "is " + logMean + ", whose exponential is out of range; give the logarithm of the median");
        }
        Law logarithm = new GaussianPrior.Gaussian(logMean, settings.get(LOG_STD));
        return IndependentLaws.repeat(new Lognormal(logarithm), setup.dimension());
    }

    record Lognormal(Law logarithm) implements Law {
        @Override
        public StandardVariable standard() {
            return logarithm.standard();
        }

        @Override
        public double fromStandard(double standard) {
            return support().clampInside(Math.exp(logarithm.fromStandard(standard)));
        }

        @Override
        public double logDensity(double value) {
            double log = Math.log(value);
            return value > 0 ? logarithm.logDensity(log) - log : Double.NEGATIVE_INFINITY;
        }

        @Override
        public Interval support() {
            return Bounds.POSITIVE;
        }
    }
}
