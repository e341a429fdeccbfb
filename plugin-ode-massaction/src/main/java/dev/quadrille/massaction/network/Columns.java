package dev.quadrille.massaction.network;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.massaction.ode.Output;
import java.util.List;
import java.util.Optional;

/** The coordinates of a probe. */
public final class Columns {
    public static final Setting<Double> TIME =
            Setting.of("t", "the time, or inf for the steady state", "number from 0, or inf", Columns::time);
    public static final Setting<Value> QUANTITY = Setting.of(
            "quantity",
            "a species, or a formula in the model's names and PEtab's observables",
            "formula",
            value -> value);
    public static final Setting<Optional<Value>> CONDITION =
            text("condition", "a PEtab condition; it may be left out if there is only one");
    public static final Setting<Optional<Value>> PREEQUILIBRATION = text(
            "preequilibration",
            "the PEtab condition whose steady state is the start, or \"\" for none; by default as measured");
    public static final Setting<Optional<Value>> OBSERVABLE_PARAMETERS = text(
            "observable-parameters", "values for a PEtab observable's placeholders, as a;b; by default as measured");
    public static final Setting<Optional<Value>> NOISE_PARAMETERS =
            text("noise-parameters", "likewise for the quantity noise_of_OBSERVABLE, which is its noise formula");

    public static final List<Setting<?>> OF_PETAB =
            List.of(CONDITION, PREEQUILIBRATION, OBSERVABLE_PARAMETERS, NOISE_PARAMETERS);

    private Columns() {}

    private static Setting<Optional<Value>> text(String key, String help) {
        return Setting.of(key, help, "text", value -> value).optional();
    }

    /** Reads a time. */
    public static double time(Value value) {
        if (value.content().toString().matches("(?i)\\+?inf(inity)?")) {
            return Output.STEADY_STATE;
        }
        if (!(value.content() instanceof Number number && number.doubleValue() >= 0)) {
            throw value.mustBe("a number from 0, or inf for the steady state");
        }
        return number.doubleValue() + 0.0; // no negative zero
    }
}
