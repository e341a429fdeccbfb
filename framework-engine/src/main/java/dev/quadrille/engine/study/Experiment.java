package dev.quadrille.engine.study;

import static dev.quadrille.engine.noise.NoiseKeys.NEW_SIGMA;
import static dev.quadrille.engine.study.StudyTables.DATA;
import static dev.quadrille.engine.study.StudyTables.FIELDS;
import static dev.quadrille.engine.study.StudyTables.GRID;
import static dev.quadrille.engine.study.StudyTables.MODEL;
import static dev.quadrille.engine.study.StudyTables.PREDICT;
import static dev.quadrille.engine.study.StudyTables.VALUE;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.study.Provenance;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.noise.NewNoise;
import dev.quadrille.engine.noise.NoiseTable;
import dev.quadrille.engine.rows.Rows;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/** A study's model, data and predictions, checked. The model's probes are the data's, the rows', then the grid's. */
public final class Experiment {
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
    private final List<Fact> facts;
    private final Provenance provenance;

    public Experiment(Study study, Plugins plugins) {
        this(study, plugins, true);
    }

    /** With every row of the data, whether it has a value or not. */
    public static Experiment toSimulate(Study study, Plugins plugins) {
        return new Experiment(study, plugins, false);
    }

    private Experiment(Study study, Plugins plugins, boolean valuesWanted) {
        provenance = new Provenance(study, plugins.bundles());
        Settings tables = study.tables().only(StudyTables.ALL);
        tables.get(StudyTables.SOLVE);
        modelTable = tables.get(MODEL);
        model = plugins.named(ForwardModel.class, modelTable);
        modelTable.only(Plugins.keysOf(model));
        columns = model.probeColumns();

        Settings dataTable = tables.has(DATA) ? tables.get(DATA) : Settings.of(Map.of());
        predict = tables.get(PREDICT);
        StudyRows written =
                new StudyRows(model, Optional.of(dataTable).filter(_ -> tables.has(DATA)), predict, valuesWanted);
        facts = written.facts();
        data = written.data();
        observed = StudyRows.withoutMeasurements(data);
        results = tables.get(StudyTables.RESULTS);
        predictedAsWritten = written.predicted();
        predictedAsWritten.forEach(row -> row.get(NEW_SIGMA));
        predicted = Views.without(predictedAsWritten, List.of(NEW_SIGMA.key()));
        rows = new Rows(Views.concat(observed, predicted), data.size());
        noise = new NoiseTable(dataTable, data, written.leftOut(), rows.namedData(), declaredNames(tables));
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

    public Provenance provenance() {
        return provenance;
    }

    /** What the user should know of how the tables were read. */
    List<Fact> facts() {
        return facts;
    }

    /** The {@code [model]} table without the keys that change no output. */
    Settings essentialModelTable() {
        List<String> incidental =
                model.incidentalSettings().stream().map(Setting::key).toList();
        return Views.without(List.of(modelTable), incidental).getFirst();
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
