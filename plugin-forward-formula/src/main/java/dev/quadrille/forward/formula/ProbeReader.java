package dev.quadrille.forward.formula;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Binds each probe to its formula. A text that many probes share is read once. */
final class ProbeReader {
    /** The columns with a meaning of their own, which a formula cannot use. */
    private static final List<String> RESERVED = List.of("quantity", "value", "sigma");
    /** What people call a sigma column. As a mere label, it would leave the noise silently wrong. */
    private static final Set<String> LIKE_SIGMA = Set.of("noise", "std", "sd", "stdev", "stddev", "σ");

    /** A word that is neither a function's name nor a number's exponent. */
    private static final Pattern NAME = Pattern.compile("(?U)(?<![\\w.])[\\p{L}_]\\w*+(?!\\s*+\\()");

    private final List<Settings> rows;
    private final int parameters;
    private final List<String> variables = new ArrayList<>();
    private final Map<String, Integer> indices = new HashMap<>();
    /** For each column that no formula has used yet, where it first appears. */
    private final Map<String, Origin> unused = new LinkedHashMap<>();

    /** For a name in a formula, the columns that spell it in another case. */
    private final Map<String, List<String>> respelt = new HashMap<>();

    private final Set<Object> formulas = new HashSet<>();

    private record Quantity(Formula formula, int[] columns) {}

    ProbeReader(List<Parameter> parameters, List<Settings> rows) {
        this.rows = rows;
        this.parameters = parameters.size();
        parameters.forEach(parameter -> declare(parameter.name()));
        for (Settings row : rows) {
            row.values().forEach(this::meetColumn);
        }
    }

    /** How many parameters and columns there are. */
    int variables() {
        return variables.size();
    }

    List<Probe> read(Optional<Value> defaultQuantity) {
        defaultQuantity.ifPresent(text -> formulas.add(text.content()));
        findRespelt();
        Scope scope = new Scope(variables);
        Map<Object, Quantity> byText = new HashMap<>();
        List<Probe> probes = new ArrayList<>(rows.size());
        for (Settings row : rows) {
            Value text =
                    row.get(FormulaModel.QUANTITY).or(() -> defaultQuantity).orElseThrow(() -> noQuantity(row));
            probes.add(bind(byText.computeIfAbsent(text.content(), _ -> quantity(scope.read(text))), row));
        }
        unused.forEach(ProbeReader::refuseTypo);
        return probes;
    }

    /** A column that no formula names answers to the name that differs from its own only in case, if there is just one. */
    private void findRespelt() {
        Set<String> names = new TreeSet<>();
        formulas.forEach(text -> NAME.matcher(text.toString()).results().forEach(name -> names.add(name.group())));
        Map<String, List<String>> byLowerCase =
                names.stream().collect(Collectors.groupingBy(name -> name.toLowerCase(Locale.ROOT)));
        for (String column : List.copyOf(unused.keySet())) {
            List<String> alike = byLowerCase.getOrDefault(column.toLowerCase(Locale.ROOT), List.of());
            if (!names.contains(column) && alike.size() == 1 && mayBeColumn(alike.getFirst())) {
                respelt.computeIfAbsent(alike.getFirst(), _ -> new ArrayList<>())
                        .add(column);
                unused.remove(column);
                if (!indices.containsKey(alike.getFirst())) {
                    declare(alike.getFirst());
                }
            }
        }
    }

    private boolean mayBeColumn(String name) {
        if (indices.containsKey(name)) {
            return indices.get(name) >= parameters;
        }
        try {
            Formula.parse(name, List.of());
            return false; // a constant, such as pi
        } catch (InputException _) {
            return !RESERVED.contains(name);
        }
    }

    private Value cell(Settings row, String name) {
        Value value = row.values().get(name);
        if (value != null) {
            return value;
        }
        List<Value> alike = respelt.getOrDefault(name, List.of()).stream()
                .map(row.values()::get)
                .filter(Objects::nonNull)
                .toList();
        if (alike.size() != 1) {
            throw row.origin().child(name).error("is missing; add it, since this probe's quantity uses it");
        }
        return alike.getFirst();
    }

    private void declare(String name) {
        indices.put(name, variables.size());
        variables.add(name);
    }

    private void meetColumn(String name, Value value) {
        if (name.equals(FormulaModel.QUANTITY.key())) {
            formulas.add(value.content());
        }
        if (RESERVED.contains(name)) {
            return;
        }
        Integer index = indices.get(name);
        if (index == null) {
            declare(name);
            unused.put(name, value.origin());
        } else if (index < parameters) {
            throw value.origin().error("is both a column and a parameter; rename one of them");
        }
    }

    private Quantity quantity(Formula formula) {
        int[] columns = new int[formula.used().size()];
        int count = 0;
        for (String name : formula.used()) {
            int index = Objects.requireNonNull(indices.get(name));
            if (index >= parameters) {
                columns[count++] = index;
                unused.remove(name);
            }
        }
        Arrays.sort(columns, 0, count);
        return new Quantity(formula, Arrays.copyOf(columns, count));
    }

    private Probe bind(Quantity quantity, Settings row) {
        double[] coordinates = new double[quantity.columns().length];
        for (int c = 0; c < coordinates.length; c++) {
            coordinates[c] = cell(row, variables.get(quantity.columns()[c])).number();
        }
        return new Probe(quantity.formula(), quantity.columns(), coordinates);
    }

    private static InputException noQuantity(Settings row) {
        row.values().forEach((name, value) -> {
            if (!RESERVED.contains(name) && isNear(name, "quantity")) {
                refuseTypo(name, value.origin());
            }
        });
        return row.error(FormulaModel.QUANTITY, "is missing; give a formula in this probe, or one for all in [model]");
    }

    /** Only the optional columns matter: a misspelt column of a formula is already missing from its probe. */
    private static void refuseTypo(String column, Origin origin) {
        for (String known : RESERVED) {
            if (isNear(column, known)) {
                throw origin.error("is a column that no formula uses; did you mean " + known
                        + "? If it is only a label, give it another name");
            }
        }
    }

    private static boolean isNear(String column, String known) {
        return Spelling.cure(column, List.of(known)).startsWith("did you mean")
                || (known.equals("sigma") && LIKE_SIGMA.contains(column.toLowerCase(Locale.ROOT)));
    }
}
