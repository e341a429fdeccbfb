package dev.quadrille.forward.formula;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.formula.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** A model whose outputs are formulas in the parameters and in the probes' own columns. */
@Component
public final class FormulaModel implements ForwardModel {
    private static final int MOST_PARAMETERS = 1_000_000;

    private static final Setting<List<Parameter>> PARAMETERS = Setting.of(
            "parameters",
            "how many unknowns y1, y2, ... there are, or their names",
            "whole number from 1 to " + MOST_PARAMETERS + ", or list of names",
            FormulaModel::parameters);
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
        return List.of(PARAMETERS, DEFAULT_QUANTITY);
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
        List<Parameter> parameters = setup.settings().get(PARAMETERS);
        ProbeReader reader = new ProbeReader(parameters, setup.probes());
        List<Probe> probes = reader.read(setup.settings().get(DEFAULT_QUANTITY));
        return new FormulaSimulator(
                parameters, probes, reader.variables(), new RoundingErrors(setup.supportOf(parameters)));
    }

    private static List<Parameter> parameters(Value value) {
        if (value.content() instanceof Number) {
            return Parameter.numbered((int) value.integer(1, MOST_PARAMETERS));
        }
        if (!(value.content() instanceof List<?> list) || list.isEmpty()) {
            throw value.mustBe("a count, or a list of names such as [\"a\", \"k\"]");
        }
        Set<String> names = new LinkedHashSet<>();
        for (Value name : value.list()) {
            if (!(name.content() instanceof String text && Scope.isName(text))) {
                throw name.origin()
                        .error("has " + name + ", which a formula cannot name; write a letter and then letters, "
                                + "digits or _, in quotes");
            }
            if (!names.add(text)) {
                throw name.origin().error("has " + name + " twice; give each parameter its own name");
            }
        }
        return names.stream().map(name -> new Parameter(name, 0)).toList();
    }
}
