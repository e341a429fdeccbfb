package dev.quadrille.engine.study;

import static dev.quadrille.engine.noise.NoiseTable.SIGMA;
import static dev.quadrille.engine.study.StudyTables.DATA;
import static dev.quadrille.engine.study.StudyTables.FIELDS;
import static dev.quadrille.engine.study.StudyTables.FILE;
import static dev.quadrille.engine.study.StudyTables.GRID;
import static dev.quadrille.engine.study.StudyTables.MODEL;
import static dev.quadrille.engine.study.StudyTables.PREDICT;
import static dev.quadrille.engine.study.StudyTables.ROWS;
import static dev.quadrille.engine.study.StudyTables.VALUE;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.noise.NoiseTable;
import dev.quadrille.numerics.table.CsvTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A study's model, data and predictions, checked. The model's outputs are the data's, the rows', then the grid's. */
public final class Experiment {
    /** Columns of a file that are for people, unless the model declares them. */
    private static final Set<String> REMARKS = Set.of("note", "notes", "comment", "comments", "remark", "remarks");

    private final ForwardModel model;
    private final Settings modelTable;
    private final List<Setting<?>> columns;
    private final List<Settings> data;
    private final NoiseTable noise;
    private final List<Settings> predicted;
    private final Optional<Grid> grid;
    private final Optional<List<Value>> fields;
    private final List<Settings> probes;

    public Experiment(Study study, Plugins plugins) {
        Settings tables = study.tables().only(StudyTables.ALL);
        tables.get(StudyTables.SOLVE);
        modelTable = tables.get(MODEL);
        model = plugins.named(ForwardModel.class, modelTable);
        modelTable.only(Plugins.keysOf(model));
        columns = model.probeColumns();

        Settings dataTable = tables.has(DATA) ? tables.get(DATA) : Settings.of(Map.of());
        data = tables.has(DATA) ? dataRows(dataTable) : List.of();
        noise = new NoiseTable(dataTable, data);
        List<Settings> observed = without(data, List.of(VALUE.key(), SIGMA.key()));

        Settings predict = tables.get(PREDICT);
        predicted = rows(predict, columns);
        grid = predict.get(GRID);
        fields = predict.get(FIELDS);
        List<Settings> onGrid = grid.map(axes -> probesOf(axes, predict.origin().child(GRID.key())))
                .orElse(List.of());
        probes = Views.concat(observed, Views.concat(predicted, onGrid));
        for (Settings probe : probes) {
            if (!model.acceptsOtherColumns()) {
                probe.only(columns);
            }
            columns.forEach(probe::get);
        }
    }

    private List<Settings> dataRows(Settings table) {
        List<Setting<?>> known =
                Stream.concat(columns.stream(), Stream.of(VALUE, SIGMA)).toList();
        List<Settings> rows = rows(table, known);
        if (rows.isEmpty()) {
            throw table.origin().error("has no rows; give it rows or a file, or remove it for the prior's moments");
        }
        if (!model.acceptsOtherColumns() && table.has(ROWS)) {
            rows.forEach(row -> row.only(known));
        }
        return rows;
    }

    private List<Settings> rows(Settings table, List<Setting<?>> known) {
        if (table.has(ROWS) && table.has(FILE) && !isOverridden(table, FILE)) {
            throw table.error(FILE, "is given as well as rows; keep one of them");
        }
        return table.get(FILE)
                .map(file -> rowsOf(file, known))
                .or(() -> table.get(ROWS))
                .orElse(List.of());
    }

    /** An override cannot remove the rows, so a file that it names takes their place. */
    private static boolean isOverridden(Settings table, Setting<?> key) {
        Value value = table.values().get(key.key());
        return value != null && TomlStudy.isOverride(value);
    }

    private List<Settings> rowsOf(Path file, List<Setting<?>> known) {
        List<String> keys = known.stream().map(Setting::key).toList();
        CsvTable table = CsvTable.read(file, keys);
        List<String> remarks = new ArrayList<>();
        for (String name : table.names()) {
            if (keys.contains(name)) {
                continue;
            }
            if (REMARKS.contains(name.toLowerCase(Locale.ROOT))) {
                remarks.add(name);
            } else if (!model.acceptsOtherColumns()) {
                throw table.headerOrigin()
                        .error("\"" + name + "\" is not a known column; " + Spelling.cure(name, keys));
            }
        }
        if (table.size() == 0) {
            throw table.headerOrigin().error("the table has no rows below this header; add some");
        }
        return without(Views.of(table.size(), table::row), remarks);
    }

    private static List<Settings> without(List<Settings> rows, List<String> keys) {
        return keys.isEmpty()
                ? rows
                : Views.of(rows.size(), i -> {
                    Settings row = rows.get(i);
                    Map<String, Value> rest = new LinkedHashMap<>(row.values());
                    keys.forEach(rest::remove);
                    return StudyTables.with(row, rest);
                });
    }

    private static List<Settings> probesOf(Grid grid, Origin origin) {
        List<String> names = grid.coordinateNames();
        return Views.of(grid.size(), point -> {
            List<Value> coordinates = grid.coordinates(point);
            Map<String, Value> probe = new LinkedHashMap<>();
            for (int a = 0; a < names.size(); a++) {
                probe.put(names.get(a), coordinates.get(a));
            }
            return new Settings(new Value(Collections.unmodifiableMap(probe), origin));
        });
    }

    /**
     * Has the model do the work that all solves share.
     *
     * @param byProducts whether the model's fields are wanted where the study says nothing of them
     */
    public PreparedModel prepare(Function<List<Parameter>, List<Interval>> support, boolean byProducts) {
        return PreparedModel.of(
                model.prepare(new Setup(modelTable, probes, support)), probes, grid, fields, byProducts);
    }

    private record Setup(Settings settings, List<Settings> probes, Function<List<Parameter>, List<Interval>> support)
            implements ModelSetup {
        @Override
        public List<Interval> supportOf(List<Parameter> parameters) {
            return support.apply(parameters);
        }
    }

    Settings modelTable() {
        return modelTable;
    }

    public int observations() {
        return data.size();
    }

    /** The data's measured values, which only a simulation does without. */
    public double[] values() {
        return data.stream().mapToDouble(row -> row.get(VALUE)).toArray();
    }

    public NoiseTable noise() {
        return noise;
    }

    /** The data's rows with other values. */
    public List<Settings> dataWith(double[] values) {
        return Views.of(data.size(), i -> {
            Settings row = data.get(i);
            Map<String, Value> cells = new LinkedHashMap<>(row.values());
            cells.remove(VALUE.key());
            cells.put(VALUE.key(), new Value(values[i], row.origin().child(VALUE.key())));
            return StudyTables.with(row, cells);
        });
    }

    /** The probe of each output. */
    public List<Settings> probes() {
        return probes;
    }

    /** The predictions that are listed as rows. */
    public List<Settings> predicted() {
        return predicted;
    }
}
