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

/** Independent parameters, each uniform on an interval. */
@Component
public final class UniformPrior implements Prior {
    private static final Setting<Double> LOWER =
            Setting.number("lower", "the least value").orElse(-1.0);
    private static final Setting<Double> UPPER =
            Setting.number("upper", "the greatest value").orElse(1.0);

    @Override
    public String type() {
        return "uniform";
    }

    @Override
    public String summary() {
        return "Each parameter is uniform between two bounds.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LOWER, UPPER);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        return IndependentLaws.repeat(new Uniform(Bounds.read(setup.settings(), LOWER, UPPER)), setup.dimension());
    }

    record Uniform(Interval support) implements Law {
        @Override
        public StandardVariable standard() {
            return StandardVariable.UNIFORM;
        }

        @Override
        public double fromStandard(double standard) {
            return support.clamp(support.lower() / 2 + support.upper() / 2 + halfWidth() * standard);
        }

        @Override
        public double logDensity(double value) {
            return support.contains(value) ? -Math.log(halfWidth()) - Math.log(2) : Double.NEGATIVE_INFINITY;
        }

        private double halfWidth() {
            return support.upper() / 2 - support.lower() / 2;
        }
    }
}
