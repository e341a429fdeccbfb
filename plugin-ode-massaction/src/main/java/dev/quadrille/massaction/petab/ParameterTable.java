package dev.quadrille.massaction.petab;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The table of parameters: their nominal values, which are estimated, and their priors. */
public final class ParameterTable {
    static final String ID = "parameterId";
    static final String SCALE = "parameterScale";
    static final String LOWER = "lowerBound";
    static final String UPPER = "upperBound";
    private static final String NOMINAL = "nominalValue";
    private static final String ESTIMATE = "estimate";

    private final Origin origin;
    private final Map<String, Row> rows;
    private final Map<String, Value> nominal = new LinkedHashMap<>();
    private final List<String> estimated = new ArrayList<>();

    ParameterTable(List<Path> files) {
        origin = new Origin(
                files.getFirst().toString(), 0, "prior", files.getFirst().resolveSibling(""));
        rows = Row.byId(
                Row.read(
                        files,
                        List.of(ID, SCALE, ESTIMATE),
                        List.of(LOWER, UPPER, NOMINAL, PriorRow.TYPE, PriorRow.PARAMETERS)),
                ID);
        rows.forEach((name, row) -> {
            boolean estimate = isEstimated(row.get(ESTIMATE));
            if (estimate) {
                estimated.add(name);
            }
            double value = estimate && row.find(NOMINAL).isEmpty()
                    ? new PriorRow(row).middle()
                    : row.get(NOMINAL).number();
            nominal.put(name, new Value(value, row.get(ID).origin()));
        });
    }

    private static boolean isEstimated(Value cell) {
        return switch (cell.content().toString().toLowerCase(Locale.ROOT)) {
            case "1.0", "true" -> true;
            case "0.0", "false" -> false;
            default -> throw cell.mustBe("0 or 1");
        };
    }

    /** Each parameter's value; for an estimated one that has none, the middle of its bounds on its scale. */
    public Map<String, Value> nominal() {
        return nominal;
    }

    public List<String> estimated() {
        return estimated;
    }

    /** A study's {@code [prior]}, for those of the names that have bounds here. */
    public Value priors(Set<String> names) {
        Map<String, Value> tables = new LinkedHashMap<>();
        rows.forEach((name, row) -> {
            if (names.contains(name)
                    && (estimated.contains(name) || row.find(LOWER).isPresent())) {
                tables.put(name, new PriorRow(row).table());
            }
        });
        return new Value(tables, origin);
    }
}
