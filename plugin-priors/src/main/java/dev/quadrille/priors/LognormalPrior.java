package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Independent positive parameters whose logarithms are Gaussian. The keys say that they describe the logarithm. */
@Component
public final class LognormalPrior implements Prior {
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
        return List.of(LOG_MEAN, LOG_STD, Bounds.LOWER, Bounds.UPPER);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        double logMean = Exponential.logOfMedian(settings, LOG_MEAN);
        double logStd = settings.get(LOG_STD);
        Law law = Exponential.of(
                Bounds.cutPositive(settings),
                logs -> logs.equals(Interval.REAL_LINE)
                        ? new GaussianPrior.Gaussian(logMean, logStd)
                        : TruncatedGaussianPrior.cut(settings, logMean, logStd, logs));
        return IndependentLaws.repeat(law, setup.dimension());
    }
}
