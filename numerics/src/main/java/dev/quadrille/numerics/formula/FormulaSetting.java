package dev.quadrille.numerics.formula;

import dev.quadrille.api.Setting;
import java.util.List;

/** Declares a key whose value is a formula, written as a number or a string. */
public final class FormulaSetting {
    private FormulaSetting() {}

    /** A formula in the given variables; {@link Formula#evaluate} takes their values in this order. */
    public static Setting<Formula> of(String key, String help, String... variables) {
        String type = variables.length == 0 ? "formula" : "formula in " + String.join(", ", variables);
        List<String> names = List.of(variables);
        return Setting.of(key, help, type, value -> new Scope(names).read(value));
    }
}
