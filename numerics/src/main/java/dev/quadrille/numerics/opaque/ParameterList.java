package dev.quadrille.numerics.opaque;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Parameters that a study counts or names. */
public final class ParameterList {
    private static final int MOST = 1_000_000;

    public static final Setting<List<Parameter>> SETTING = Setting.of(
            "parameters",
            "how many unknowns y1, y2, ... there are, or their names",
            "whole number from 1 to " + MOST + ", or list of names",
            ParameterList::read);

    private ParameterList() {}

    private static List<Parameter> read(Value value) {
        if (value.content() instanceof Number) {
            return Parameter.numbered((int) value.integer(1, MOST));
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
