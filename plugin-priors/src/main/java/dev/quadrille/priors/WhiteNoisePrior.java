package dev.quadrille.priors;

import dev.quadrille.api.Setting;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** The covariance h^-d / beta times the identity: white noise, whose strength does not change as the mesh is refined. */
@Component
public final class WhiteNoisePrior implements Prior {
    private static final Setting<Double> BETA =
            Setting.positive("beta", "the precision: each value's variance is h^-d / beta");

    @Override
    public String type() {
        return "white-noise";
    }

    @Override
    public String summary() {
        return "A field's nodal values are independent and Gaussian, with a variance that follows the mesh width h.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(BETA, GaussianPrior.MEAN);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Domain domain = FieldSetups.domain(setup, this);
        // h^d is a segment's length, or the area of two triangles.
        double volume = domain.dimension()
                * IntStream.range(0, domain.cells())
                        .mapToDouble(domain::measure)
                        .sum()
                / domain.cells();
        double std = 1 / Math.sqrt(volume) / Math.sqrt(setup.settings().get(BETA));
        return new IndependentField(
                new GaussianPrior.Gaussian(setup.settings().get(GaussianPrior.MEAN), std), domain.size());
    }
}
