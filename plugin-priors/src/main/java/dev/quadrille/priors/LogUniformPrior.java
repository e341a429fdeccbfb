package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.api.prior.StandardVariable;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Independent positive parameters whose logarithms are uniform. */
@Component
public final class LogUniformPrior implements Prior {
    private static final Setting<Double> LOWER = Setting.positive("lower", "the least value, not its logarithm");
    private static final Setting<Double> UPPER = Setting.positive("upper", "the greatest value, not its logarithm");

    @Override
    public String type() {
        return "log-uniform";
    }

    @Override
    public String summary() {
        return "Each parameter's logarithm is uniform between two positive bounds.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LOWER, UPPER);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Interval support = Bounds.read(setup.settings(), LOWER, UPPER);
        double excess = (support.upper() - support.lower()) / support.lower();
        double logRatio =
                Double.isFinite(excess) ? Math.log1p(excess) : Math.log(support.upper()) - Math.log(support.lower());
        double median = Math.sqrt(support.lower()) * Math.sqrt(support.upper());
        return IndependentLaws.repeat(new LogUniform(support, median, logRatio), setup.dimension());
    }

    /** A law with {@code logRatio} = log(upper / lower). */
    record LogUniform(Interval support, double median, double logRatio) implements Law {
        @Override
        public StandardVariable standard() {
            return StandardVariable.UNIFORM;
        }

        @Override
        public double fromStandard(double standard) {
            return support.clamp(median * Math.exp(logRatio / 2 * standard));
        }

        @Override
        public double logDensity(double value) {
            return support.contains(value) ? -Math.log(value) - Math.log(logRatio) : Double.NEGATIVE_INFINITY;
        }
    }
}
