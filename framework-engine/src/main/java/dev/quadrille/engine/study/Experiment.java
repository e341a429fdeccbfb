package dev.quadrille.engine.study;

import static dev.quadrille.engine.noise.NoiseTable.NEW_SIGMA;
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
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.noise.NewNoise;
import dev.quadrille.engine.noise.NoiseTable;
import dev.quadrille.engine.rows.Rows;
import dev.quadrille.numerics.table.CsvTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/** A study's model, data and predictions, checked. The model's probes are the data's, the rows', then the grid's. */
public final class Experiment {
    /** Columns of a file that are for people, unless the model declares them. */
    private static final Set<String> REMARKS = Set.of("note", "notes", "comment", "comments", "remark", "remarks");

    private final ForwardModel model;
    private final Settings modelTable;
    private final List<Setting<?>> columns;
    private final List<Settings> data;
    private final NoiseTable noise;
    private final List<Settings> observed;
    private final List<Settings> predictedAsWritten;
    private final List<Settings> predicted;
    private final Rows rows;
    private final Settings predict;
    private final Settings results;
    private final Optional<Grid> grid;
    private final List<Settings> onGrid;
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
        observed = Views.without(
                data,
                Views.concat(
                        List.of(VALUE.key()),
                        NoiseTable.COLUMNS.stream().map(Setting::key).toList()));
        predict = tables.get(PREDICT);
        results = tables.get(StudyTables.RESULTS);
        predictedAsWritten = rows(predict, List.of(NEW_SIGMA, Rows.NAME, Rows.FORMULA));
        predictedAsWritten.forEach(row -> row.get(NEW_SIGMA));
        predicted = Views.without(predictedAsWritten, List.of(NEW_SIGMA.key()));
        rows = new Rows(Views.concat(observed, predicted), data.size());
        noise = new NoiseTable(dataTable, data, rows.namedData(), declaredNames(tables));
        grid = predict.get(GRID);
        results.get(StudyTables.QUANTILES);
        results.get(StudyTables.DRAWS);
        predict.get(FIELDS);
        onGrid = grid.map(axes -> probesOf(axes, predict.origin().child(GRID.key())))
                .orElse(List.of());
        probes = Views.concat(rows.probes(), onGrid);
        for (Settings probe : probes) {
            if (!model.acceptsOtherColumns()) {
                probe.only(columns);
            }
            columns.forEach(probe::get);
        }
    }

    /** The names that have a prior of their own, or a value for a single solve. */
    private static Set<String> declaredNames(Settings tables) {
        Set<String> names = new LinkedHashSet<>();
        if (tables.has(StudyTables.PRIOR)) {
            tables.get(StudyTables.PRIOR).values().forEach((name, law) -> {
                if (law.content() instanceof Map) {
                    names.add(name);
                }
            });
        }
        tables.get(StudyTables.SOLVE)
                .get(StudyTables.AT)
                .filter(at -> at.content() instanceof Map)
                .ifPresent(at -> names.addAll(at.table().keySet()));
        return names;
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
        List<Setting<?>> known = Views.concat(columns, further);
        if (table.has(ROWS) && table.has(FILE) && !isOverridden(table, FILE)) {
            throw table.error(FILE, "is given as well as rows; keep one of them");
        }
        return table.get(FILE).map(file -> rowsOf(file, known)).orElseGet(() -> {
            List<Settings> written = table.get(ROWS).orElse(List.of());
            if (!model.acceptsOtherColumns()) {
                written.forEach(row -> row.only(known));
            }
            return written;
        });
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
        return Views.without(Views.of(table.size(), table::row), remarks);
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
        return prepare(support, Optional.empty(), OptionalDouble.empty(), byProducts);
    }

    void requireOwnNameForNoise(List<Parameter> parameters) {
        noise.level().ifPresent(name -> {
            if (parameters.stream().anyMatch(parameter -> parameter.name().equals(name.text()))) {
                throw name.origin()
                        .error("is " + name + ", which is a parameter of the model, but the model never sees the noise;"
                                + " take it from the model's parameters, or give the noise another name");
            }
        });
    }

    /** As {@link #prepare(Function, boolean)}, for solves anywhere in a prior. */
    public PreparedModel prepare(PriorTable prior, boolean byProducts) {
        return prepare(prior::supportOf, Optional.of(prior), OptionalDouble.empty(), byProducts);
    }

    /** As {@link #prepare(PriorTable, boolean)}, for an estimator's solves. */
    public PreparedModel prepare(PriorTable prior, Goal goal) {
        return prepare(
                prior::supportOf,
                Optional.of(prior),
                OptionalDouble.of(goal.tolerance()),
                goal.controls(Goal.Control.PREDICTIONS));
    }

    private PreparedModel prepare(
            Function<List<Parameter>, List<Interval>> support,
            Optional<PriorTable> prior,
            OptionalDouble tolerance,
            boolean byProducts) {
        Function<List<Parameter>, List<Interval>> checked = parameters -> {
            requireOwnNameForNoise(parameters);
            return support.apply(parameters);
        };
        Simulator simulator = model.prepare(new Setup(modelTable, probes, checked, prior, tolerance));
        return PreparedModel.of(simulator, this, byProducts);
    }

    private record Setup(
            Settings settings,
            List<Settings> probes,
            Function<List<Parameter>, List<Interval>> support,
            Optional<PriorTable> prior,
            OptionalDouble tolerance)
            implements ModelSetup {
        @Override
        public Optional<JointLaw> priorOf(List<Parameter> parameters) {
            return prior.map(table -> table.lawOf(parameters));
        }

        @Override
        public List<Interval> supportOf(List<Parameter> parameters) {
            return support.apply(parameters);
        }
    }

    /** The files that the model reads besides those that its settings name. */
    public List<Path> furtherFiles() {
        return model.files(modelTable);
    }

    Settings modelTable() {
        return modelTable;
    }

    public int observations() {
        return data.size();
    }

    /** The data's measured values, which only a simulation does without; NaN for a row that is not compared. */
    public double[] values() {
        return data.stream()
                .mapToDouble(row -> noise.compares(row) ? row.get(VALUE) : Double.NaN)
                .toArray();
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

    /** The data's rows, without their values and sigmas. */
    public List<Settings> observed() {
        return observed;
    }

    /** The predictions that are listed as rows. */
    public List<Settings> predicted() {
        return predicted;
    }

    /** The noise of a new measurement of a predicted row. A formula may have other units than the data. */
    public Optional<NewNoise> noiseOfPrediction(int row) {
        Optional<Double> sigma = predictedAsWritten.get(row).get(NEW_SIGMA);
        boolean likeData = !rows.isFormula(data.size() + row)
                || rows.formulas().findFirst().orElseThrow() < data.size();
        return sigma.isPresent() || likeData ? noise.ofNew(sigma) : Optional.empty();
    }

    /** The further levels at which quantiles are wanted. */
    public List<Double> levels() {
        return results.get(StudyTables.QUANTILES).stream().distinct().sorted().toList();
    }

    /** How many equally weighted samples the study asks for. */
    public Optional<Integer> draws() {
        return results.get(StudyTables.DRAWS);
    }

    public Rows rows() {
        return rows;
    }

    Settings predict() {
        return predict;
    }

    Optional<Grid> grid() {
        return grid;
    }

    List<Settings> onGrid() {
        return onGrid;
    }

    /** What the model is asked for. */
    public List<Settings> probes() {
        return probes;
    }
}
