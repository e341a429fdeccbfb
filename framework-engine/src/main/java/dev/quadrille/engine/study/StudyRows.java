package dev.quadrille.engine.study;

import static dev.quadrille.engine.study.StudyTables.FILE;
import static dev.quadrille.engine.study.StudyTables.ROWS;
import static dev.quadrille.engine.study.StudyTables.VALUE;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.text.Digits;
import dev.quadrille.engine.noise.NoiseKeys;
import dev.quadrille.engine.rows.Rows;
import dev.quadrille.numerics.table.RowFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of {@code [data]} and {@code [predict]}, as written or from their files. A datum whose value is missing is
 * left out. If a formula reads it by name it is still solved, as a last prediction or, for a sigma, as an uncompared row.
 */
final class StudyRows {
    private static final Pattern NOT_A_NAME = Pattern.compile("(?U)\\W+");
    private static final int MOST_LINES_TOLD = 5;

    private final ForwardModel model;
    private final List<Fact> facts = new ArrayList<>();
    private final List<Settings> written;
    private final BitSet leftOut = new BitSet();
    private List<Settings> data;
    private List<Settings> predicted;

    /** @param valuesWanted false for a simulation, which fills in every row's value */
    StudyRows(ForwardModel model, Optional<Settings> dataTable, Settings predict, boolean valuesWanted) {
        this.model = model;
        written = dataTable.map(this::dataRows).orElse(List.of());
        data = written;
        predicted = rows(predict, List.of(NoiseKeys.NEW_SIGMA, Rows.NAME, Rows.FORMULA));
        if (valuesWanted && dataTable.isPresent()) {
            leaveOutMissing(dataTable.get(), predict);
        }
    }

    private List<Settings> dataRows(Settings table) {
        List<Settings> rows = rows(table, StudyTables.DATA_COLUMNS);
        if (rows.isEmpty() && !table.has(ROWS)) {
            throw table.origin()
                    .error("has no rows; give it rows or a file, or write rows = [] for the prior's moments");
        }
        return rows;
    }

    /** @param further the columns that are not the model's */
    private List<Settings> rows(Settings table, List<Setting<?>> further) {
        if (table.has(ROWS) && table.has(FILE) && !isOverridden(table, FILE)) {
            throw table.error(FILE, "is given as well as rows; keep one of them");
        }
        Optional<Path> file = table.get(FILE);
        if (file.isPresent()) {
            RowFile rows = new RowFile(file.get(), model.probeColumns(), further, model.acceptsOtherColumns());
            if (!rows.dropped().isEmpty()) {
                facts.add(new Fact(
                        table.origin().key() + ".skipped-columns",
                        rows.dropped().size(),
                        "Skipped as labels in " + file.get().getFileName() + ": "
                                + Value.of(rows.dropped(), table.origin())
                                        .toString()
                                        .replaceAll("^\\[|]$", "")
                                        .replaceAll("\\p{Cntrl}", " ")
                                + "."));
            }
            List<Settings> all = Views.of(rows.size(), rows::row);
            List<Settings> unlabelled = Views.without(all, rows.labels());
            // A formula takes no columns, but an index runs through every row.
            return Views.of(all.size(), i -> {
                Settings row = all.get(i);
                return row.has(Rows.FORMULA) ? unlabelled.get(i) : row;
            });
        }
        List<Settings> rows = table.get(ROWS).orElse(List.of());
        if (!model.acceptsOtherColumns()) {
            rows.forEach(row -> row.only(Views.concat(model.probeColumns(), further)));
        }
        return rows;
    }

    /** An override cannot remove the rows, so a file that it names takes their place. */
    private static boolean isOverridden(Settings table, Setting<?> key) {
        Value value = table.values().get(key.key());
        return value != null && TomlStudy.isOverride(value);
    }

    private void leaveOutMissing(Settings table, Settings predict) {
        boolean inFile = table.has(FILE);
        int[] missing = IntStream.range(0, written.size())
                .filter(i -> isMissing(written.get(i), inFile) && NoiseKeys.compares(table, written.get(i)))
                .toArray();
        // With no value at all there is nothing to run on, and whatever needs the values says so.
        if (missing.length == 0 || missing.length == written.size()) {
            return;
        }
        BitSet uncompared = new BitSet();
        List<Settings> revived = new ArrayList<>();
        boolean named = Arrays.stream(missing).anyMatch(i -> written.get(i).has(Rows.NAME));
        Set<String> inSigmas = new HashSet<>();
        Set<String> inFormulas = new HashSet<>();
        if (named) {
            addNames(inSigmas, List.of(table), NoiseKeys.NOISE);
            addNames(inSigmas, written, NoiseKeys.SIGMA);
            addNames(inFormulas, Views.concat(written, predicted), Rows.FORMULA);
            predict.get(StudyTables.EVENTS).forEach(event -> addNames(inFormulas, event));
        }
        for (int i : missing) {
            Optional<String> name = named ? written.get(i).get(Rows.NAME) : Optional.empty();
            uncompared.set(i, name.filter(inSigmas::contains).isPresent());
            leftOut.set(i, !uncompared.get(i));
            if (leftOut.get(i) && name.filter(inFormulas::contains).isPresent()) {
                revived.add(written.get(i));
            }
        }
        int[] kept =
                IntStream.range(0, written.size()).filter(i -> !leftOut.get(i)).toArray();
        data = Views.of(
                kept.length, k -> uncompared.get(kept[k]) ? uncompared(written.get(kept[k])) : written.get(kept[k]));
        predicted = Views.concat(predicted, withoutMeasurements(revived));
        facts.add(count(missing));
    }

    /** In the study itself, only nan says so: a row without the key is more likely a slip. */
    private static boolean isMissing(Settings row, boolean inFile) {
        Value value = row.values().get(VALUE.key());
        return value == null ? inFile : value.content() instanceof Double number && number.isNaN();
    }

    private static void addNames(Set<String> names, List<Settings> rows, Setting<Optional<Value>> formula) {
        rows.forEach(row -> row.get(formula).ifPresent(text -> addNames(names, text)));
    }

    private static void addNames(Set<String> names, Value formula) {
        if (formula.content() instanceof String text) {
            NOT_A_NAME.splitAsStream(text).forEach(names::add);
        }
    }

    private static Settings uncompared(Settings row) {
        Map<String, Value> cells = new LinkedHashMap<>(row.values());
        cells.put(NoiseKeys.DISTRIBUTION.key(), Value.of("none", row.origin()));
        return StudyTables.with(row, cells);
    }

    private Fact count(int[] missing) {
        Origin first = written.get(missing[0]).origin();
        String lines = Arrays.stream(missing)
                .limit(MOST_LINES_TOLD)
                .mapToObj(i -> Integer.toString(written.get(i).origin().line()))
                .collect(Collectors.joining(
                        ", ",
                        missing.length == 1 ? ", line " : ", lines ",
                        missing.length > MOST_LINES_TOLD ? ", ..." : ""));
        return new Fact(
                "data.missing",
                missing.length,
                Digits.count(missing.length) + " of the " + Digits.count(written.size()) + " data "
                        + (missing.length == 1 ? "has a missing value and is" : "have missing values and are")
                        + " left out"
                        + (first.line() > 0 ? " (" + Path.of(first.source()).getFileName() + lines + ")." : "."));
    }

    /** Data rows without their values and the columns of their noise. */
    static List<Settings> withoutMeasurements(List<Settings> rows) {
        return Views.without(
                rows,
                Stream.concat(Stream.of(VALUE), NoiseKeys.COLUMNS.stream())
                        .map(Setting::key)
                        .toList());
    }

    List<Settings> data() {
        return data;
    }

    /** The places, among the data as written, of those that were left out. */
    BitSet leftOut() {
        return leftOut;
    }

    List<Settings> predicted() {
        return predicted;
    }

    /** What was left out or skipped. */
    List<Fact> facts() {
        return facts;
    }
}
