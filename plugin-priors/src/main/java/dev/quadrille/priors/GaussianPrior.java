package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.FieldPriorSetup;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Normal;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Independent Gaussian parameters. */
@Component
public final class GaussianPrior implements Prior {
    static final Setting<Double> MEAN =
            Setting.number("mean", "the centre of the law").orElse(0.0);
    private static final Setting<Double> STD =
            Setting.positive("std", "the standard deviation").orElse(1.0);

    @Override
    public String type() {
        return "gaussian";
    }

    @Override
    public String summary() {
        return "Each parameter is Gaussian, independently of the others.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(MEAN, STD);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        Gaussian law = new Gaussian(settings.get(MEAN), settings.get(STD));
        return setup instanceof FieldPriorSetup
                ? new IndependentField(law, setup.dimension())
                : IndependentLaws.repeat(law, setup.dimension());
    }

    record Gaussian(double mean, double std) implements Law {
        @Override
        public StandardVariable standard() {
            return StandardVariable.NORMAL;
        }

        @Override
        public double fromStandard(double standard) {
            return mean + std * standard;
        }

        @Override
        public double logDensity(double value) {
            return Normal.logDensity((value - mean) / std) - Math.log(std);
        }

        @Override
        public Interval support() {
            return Interval.REAL_LINE;
        }
    }
}
