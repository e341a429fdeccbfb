package dev.quadrille.helmholtz;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.prior.JointLaw;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Scattering of a plane wave by a particle whose radius is uncertain. */
@Component
public final class Helmholtz implements ForwardModel {
    static final Setting<Double> ACCURACY = Setting.of(
                    "accuracy",
                    "the discretisation's relative error, for the roughest shapes allowed",
                    "number from 1e-12 to 0.01",
                    value -> {
                        if (value.number() < 1e-12 || value.number() > 1e-2) {
                            throw value.mustBe("from 1e-12 to 0.01");
                        }
                        return value.number();
                    })
            .orElse(1e-9);

    @Override
    public String type() {
        return "helmholtz";
    }

    @Override
    public String summary() {
        return "A plane wave scattered by a sound-soft, dielectric or metal particle of uncertain shape, in 2D.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                ProbeReader.WAVENUMBER,
                ProbeReader.WAVELENGTH,
                ProbeReader.INCIDENCE,
                Material.BOUNDARY,
                Material.INDEX,
                Material.POLARISATION,
                Radius.RADIUS,
                ACCURACY);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return ProbeReader.COLUMNS;
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        Settings model = setup.settings();
        Material material = new Material(model);
        List<Light> lights = ProbeReader.read(model, setup.probes());
        List<Parameter> parameters = Parameter.numbered(model.get(Radius.RADIUS).terms());
        JointLaw prior = setup.priorOf(parameters).orElseGet(() -> new SupportLaw(setup.supportOf(parameters)));
        Radius radius = new Radius(model, setup.supportOf(parameters));
        Reach reach = new Reach(radius, prior);
        Discretisations discretisations = new Discretisations(radius);
        Resolver resolver = new Resolver(model, reach, discretisations);
        List<Channel> channels = new ArrayList<>();
        for (Light light : lights) {
            channels.add(new Channel(light, material.equation(discretisations.solver, light, reach.typicalRadius())));
        }
        channels.forEach(resolver::requireWithinLimits);
        return new HelmholtzSimulator(
                parameters, resolver, channels.stream().map(resolver::resolve).toList(), 0);
    }
}
