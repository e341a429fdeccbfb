package dev.quadrille.distribution;

import dev.quadrille.api.Setting;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import java.util.List;

/** A lab's model, G = 2 y, which {@link BundlesTest} packs into bundles. It takes the type of a standard one. */
public final class Doubling implements ForwardModel {
    @Override
    public String type() {
        return "formula";
    }

    @Override
    public String summary() {
        return "Twice the parameter.";
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of();
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        return Simulator.of(Parameter.numbered(1), point -> new double[] {2 * point[0]});
    }
}
