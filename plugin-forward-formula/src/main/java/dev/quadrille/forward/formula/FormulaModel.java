package dev.quadrille.forward.formula;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.opaque.ParameterList;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** A model whose outputs are formulas in the parameters and in the probes' own columns. */
@Component
public final class FormulaModel implements ForwardModel {
    private static final Setting<Optional<Value>> DEFAULT_QUANTITY =
            quantity("the output of every probe that gives none");
    static final Setting<Optional<Value>> QUANTITY = quantity("this probe's output");

    /** The formula stays unread until the columns that it may name are known. */
    private static Setting<Optional<Value>> quantity(String help) {
        return Setting.of("quantity", help, "formula in the parameters and the probe's other columns", value -> value)
                .optional();
    }

    @Override
    public String type() {
        return "formula";
    }

    @Override
    public String summary() {
        return "Outputs written as formulas, for curve fits and quick trials.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ParameterList.SETTING, DEFAULT_QUANTITY);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of(QUANTITY);
    }

    @Override
    public boolean acceptsOtherColumns() {
        return true;
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        List<Parameter> parameters = setup.settings().get(ParameterList.SETTING);
        ProbeReader reader = new ProbeReader(parameters, setup.probes());
        List<Probe> probes = reader.read(setup.settings().get(DEFAULT_QUANTITY));
        return new FormulaSimulator(
                parameters, probes, reader.variables(), new RoundingErrors(setup.supportOf(parameters)));
    }
}
