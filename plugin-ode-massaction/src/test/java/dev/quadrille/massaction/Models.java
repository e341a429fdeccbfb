package dev.quadrille.massaction;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.testkit.Setups;
import java.util.List;
import java.util.Map;

/** Studies of the model, written in code. */
final class Models {
    private Models() {}

    static Map<String, ?> at(double time, String quantity) {
        return Map.of("t", time, "quantity", quantity);
    }

    static Simulator prepare(Map<String, ?> model, List<? extends Map<String, ?>> probes) {
        return new MassAction().prepare(Setups.model(model, probes, Interval.REAL_LINE));
    }

    /** The outputs at the nominal point. */
    static double[] solve(Map<String, ?> model, List<? extends Map<String, ?>> probes) {
        Simulator simulator = prepare(model, probes);
        return simulator.solve(
                simulator.parameters().stream().mapToDouble(Parameter::nominal).toArray());
    }
}
