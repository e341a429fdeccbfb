package dev.quadrille.elliptic;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.numerics.expansion.Expansion;
import java.util.List;
import java.util.Map;

/** The settings that hold formulas, declared for the coordinates of one kind of domain. */
final class FieldSettings {
    final Setting<Expansion> coefficient;
    final Setting<Expansion> source;
    final Setting<List<Prescribed>> boundary;

    /** A side's own table. */
    record Prescribed(String side, Origin origin, boolean isValue, Expansion field) {}

    FieldSettings(String... axes) {
        coefficient = Expansion.setting("coefficient", "the diffusion coefficient u", axes);
        source = formulaOrExpansion("source", "the right-hand side", axes).orElse(0);
        Setting<Expansion> value = formulaOrExpansion("value", "q on the side", axes);
        Setting<Expansion> flux = formulaOrExpansion("flux", "the outward flux -u dq/dn on the side", axes);
        boundary = Setting.of(
                        "boundary",
                        "for each side by name, its value of q or its outward flux -u dq/dn",
                        "tables such as [model.boundary.left] with value or flux, each a " + value.type(),
                        sides -> sides.table().entrySet().stream()
                                .map(side -> prescribed(side.getKey(), new Settings(side.getValue()), value, flux))
                                .toList())
                .optional()
                .map(sides -> sides.orElse(List.of()));
    }

    private static Prescribed prescribed(
            String side, Settings table, Setting<Expansion> value, Setting<Expansion> flux) {
        boolean isValue = table.only(List.of(value, flux)).has(value);
        if (isValue == table.has(flux)) {
            throw table.origin().error("must have either value or flux");
        }
        return new Prescribed(side, table.origin(), isValue, table.get(isValue ? value : flux));
    }

    /** A formula is an expansion with a mean and no terms. */
    private static Setting<Expansion> formulaOrExpansion(String key, String help, String[] axes) {
        Setting<Expansion> expansion = Expansion.setting(key, help, axes);
        return Setting.of(key, help, "formula in " + String.join(", ", axes) + ", or an expansion's table", value -> {
            Value table = value.content() instanceof Map ? value : Value.of(Map.of("mean", value), value.origin());
            return Settings.of(Map.of(key, table)).get(expansion);
        });
    }
}
