package dev.quadrille.massaction.petab;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.numerics.formula.Scope;
import dev.quadrille.numerics.table.CsvTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A row of one of PEtab's tables. A cell that says NaN counts as empty. */
record Row(Map<String, Value> cells, Origin origin) {
    private static final Pattern EMPTY = Pattern.compile("(?i)nan");

    /**
     * The rows of a table that is split over files.
     *
     * @param required the columns that each file must have
     * @param optional other columns that are read. The rest are ignored, unless their names look like slips for these.
     */
    static List<Row> read(List<Path> files, List<String> required, List<String> optional) {
        return read(files, required, optional, _ -> false);
    }

    /** @param further tells the columns of the author's own naming that are read as well */
    static List<Row> read(List<Path> files, List<String> required, List<String> optional, Predicate<String> further) {
        List<String> known = Stream.concat(required.stream(), optional.stream()).toList();
        List<Row> rows = new ArrayList<>();
        for (Path file : files) {
            List<String> skipped = new ArrayList<>();
            CsvTable table = CsvTable.readRagged(
                    file, known, column -> !known.contains(column) && !further.test(column) && skipped.add(column));
            for (String column : required) {
                if (!table.names().contains(column)) {
                    throw table.headerOrigin().error("the column " + column + " is missing; add it");
                }
            }
            List<String> absent =
                    known.stream().filter(name -> !table.names().contains(name)).toList();
            for (String column : skipped) {
                String cure = Spelling.cure(column, absent);
                if (cure.startsWith("did you mean")) {
                    throw table.headerOrigin().error("the column " + column + " would be ignored; " + cure);
                }
            }
            for (int i = 0; i < table.size(); i++) {
                Settings row = table.row(i);
                Map<String, Value> cells = new LinkedHashMap<>(row.values());
                cells.values()
                        .removeIf(cell -> cell.content() instanceof String text
                                && EMPTY.matcher(text).matches());
                rows.add(new Row(cells, row.origin()));
            }
        }
        return rows;
    }

    /** Rows by the id in one of their columns. */
    static Map<String, Row> byId(List<Row> rows, String column) {
        Map<String, Row> byId = new LinkedHashMap<>();
        for (Row row : rows) {
            Value id = row.get(column);
            if (!(id.content() instanceof String name && Scope.isName(name))) {
                throw id.mustBe("a name of letters, digits and _ that begins with no digit");
            }
            Row earlier = byId.put(name, row);
            if (earlier != null) {
                throw id.origin()
                        .error("is " + name + " on line " + earlier.origin.line() + " of " + earlier.origin.source()
                                + " already; keep one row");
            }
        }
        return byId;
    }

    /** What an id in a cell refers to. */
    static <T> T lookUp(Value id, Map<String, T> table, String tableName) {
        String name = id.content().toString();
        T found = table.get(name);
        if (found == null) {
            throw id.origin()
                    .error("is " + id + ", which the " + tableName + " table does not have; "
                            + Spelling.cure(name, table.keySet()));
        }
        return found;
    }

    /** The parts of a cell such as {@code 1.5;scale}. */
    static List<Value> parts(Optional<Value> cell) {
        return cell.map(value -> value.content() instanceof String text
                        ? Stream.of(text.split(";", -1))
                                .map(part -> new Value(part.strip(), value.origin()))
                                .toList()
                        : List.of(value))
                .orElse(List.of());
    }

    Optional<Value> find(String column) {
        return Optional.ofNullable(cells.get(column));
    }

    Value get(String column) {
        return find(column)
                .orElseThrow(() -> origin.child(column).error("is empty or NaN; fill it in, or remove the row"));
    }

    /** One of some words, of which the first is the default. */
    String choice(String column, List<String> words) {
        String word = find(column).map(cell -> cell.content().toString()).orElse(words.getFirst());
        if (!words.contains(word)) {
            throw get(column).origin().error("is " + get(column) + ", which is unknown; " + Spelling.cure(word, words));
        }
        return word;
    }
}
