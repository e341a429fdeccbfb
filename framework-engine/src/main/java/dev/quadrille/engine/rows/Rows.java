package dev.quadrille.engine.rows;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.engine.study.Views;
import dev.quadrille.numerics.formula.Scope;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The data's rows and then the predicted ones: which have names, and which are formulas and so not the model's. */
public final class Rows {
    public static final Setting<Optional<String>> NAME = Setting.of(
                    "name", "what formulas and results call this row", "name", Rows::readName)
            .optional();
    public static final Setting<Optional<Value>> FORMULA = Setting.of(
                    "formula",
                    "this row's quantity, in place of the model's columns",
                    "formula in named rows and parameters",
                    value -> value)
            .optional();

    private final List<Settings> all;
    private final int observations;
    private final Map<String, Integer> named = new LinkedHashMap<>();
    private final BitSet formulas = new BitSet();

    /** The rows come without their values and sigmas. */
    public Rows(List<Settings> all, int observations) {
        this.all = all;
        this.observations = observations;
        for (int r = 0; r < all.size(); r++) {
            Settings row = all.get(r);
            Optional<String> name = row.get(NAME);
            Integer earlier = name.isPresent() ? named.putIfAbsent(name.get(), r) : null;
            if (earlier != null) {
                Origin first = all.get(earlier).origin();
                throw row.error(
                        NAME,
                        "is \"" + name.get() + "\", like that of an earlier row"
                                + (first.line() > 0 ? " (" + first.source() + ":" + first.line() + ")" : "")
                                + "; give each row a name of its own, or none");
            }
            if (row.has(FORMULA)) {
                formulas.set(r);
                refuseColumns(row);
            }
        }
    }

    private static String readName(Value value) {
        if (value.content() instanceof String name && Scope.isName(name)) {
            return name;
        }
        throw value.mustBe(
                "a name that a formula can spell, such as \"half_life\": a letter, then letters, digits and _");
    }

    private static void refuseColumns(Settings row) {
        row.values().forEach((key, value) -> {
            if (!key.equals(NAME.key()) && !key.equals(FORMULA.key())) {
                throw value.origin()
                        .error("stands beside a formula, which takes no columns; move it to a row with a name,"
                                + " and use that name in the formula");
            }
        });
    }

    /** The rows that the model solves, with its columns alone. */
    public List<Settings> probes() {
        int[] plain = IntStream.range(0, size()).filter(r -> !isFormula(r)).toArray();
        return Views.without(
                Views.of(plain.length, i -> all.get(plain[i])), named.isEmpty() ? List.of() : List.of(NAME.key()));
    }

    public Settings get(int row) {
        return all.get(row);
    }

    public int size() {
        return all.size();
    }

    public int observations() {
        return observations;
    }

    public boolean isFormula(int row) {
        return formulas.get(row);
    }

    /** The rows that are formulas, ascending. */
    public IntStream formulas() {
        return formulas.stream();
    }

    /** The row that has each name, in the study's order. */
    Map<String, Integer> named() {
        return named;
    }

    /** Those of the data alone. */
    public Map<String, Integer> namedData() {
        Map<String, Integer> ofData = new LinkedHashMap<>(named);
        ofData.values().removeIf(row -> row >= observations);
        return ofData;
    }
}
