package dev.quadrille.engine.study;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.study.Description;
import dev.quadrille.engine.noise.NoiseKeys;
import dev.quadrille.engine.rows.Rows;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of a study, and the keys of those that belong to no plugin. */
public final class StudyTables {
    /** The estimator type that leaves the choice open. */
    public static final String AUTO = "auto";

    public static final Setting<Settings> MODEL =
            open("model", "the forward model: its type, and that type's settings");
    public static final Setting<Settings> PRIOR =
            open("prior", "the law of every parameter; a table [prior.NAME] gives one parameter a law of its own");
    public static final Setting<Settings> ESTIMATOR = open(
                    "estimator", "how the posterior is computed; each type has further keys")
            .orElse(Map.of());

    static final Setting<Optional<List<Settings>>> ROWS = Setting.of(
                    "rows", "the probes, each with the model's columns: { t = 0.5, x = 0.25 }", "table", Settings::new)
            .list()
            .optional();
    static final Setting<Optional<Path>> FILE = Setting.file(
                    "file", "a CSV file with the same columns, in place of rows; relative to the study")
            .optional();
    static final Setting<Double> VALUE = Setting.number("value", "the measured value");
    static final Setting<Optional<List<Value>>> FIELDS = Setting.of(
                    "fields",
                    "the model's whole fields that are predictions, as in [\"solution\"]; left out, all are written as by-products, outside the tolerance",
                    "names",
                    name -> name)
            .list()
            .optional();
    static final Setting<Optional<Grid>> GRID = Setting.of(
                    "grid",
                    "every combination of the columns' values; each column is one value, a list, or { from, to, count }",
                    "table",
                    GridReader::read)
            .optional();
    static final Setting<List<Value>> EVENTS = Setting.of(
                    "events",
                    "conditions whose posterior probability is wanted, as in [\"q > 6\"]",
                    "formulas in named rows and parameters",
                    text -> text)
            .list()
            .orElse(List.of());
    static final Setting<List<Double>> QUANTILES = Setting.of(
                    "quantiles",
                    "levels to report beside the median and the 95% band, as in [0.05, 0.95]",
                    "numbers between 0 and 1",
                    StudyTables::level)
            .list()
            .orElse(List.of());
    static final Setting<Optional<Integer>> DRAWS = Setting.integer(
                    "samples", "the most rows of samples.csv; left out, 1000, or fewer beyond 32 columns", 0, 1_000_000)
            .optional();
    public static final Setting<Optional<Value>> AT = Setting.of(
                    "at",
                    "a value for each parameter in order, or for some by name: { k1 = 2.0 }; the rest are nominal. For a field, a formula in x, y and a source's t",
                    "list or table of numbers, or formula",
                    value -> value)
            .optional();

    public static final Setting<Settings> DATA = Setting.table(
            "data",
            "the measurements: probes with a value",
            List.of(
                    NoiseKeys.NOISE,
                    NoiseKeys.RELATIVE,
                    NoiseKeys.COVARIANCE,
                    NoiseKeys.MEAN,
                    NoiseKeys.DISTRIBUTION,
                    NoiseKeys.TRANSFORM,
                    ROWS,
                    FILE));
    /** The columns of a datum that are not the model's. */
    static final List<Setting<?>> DATA_COLUMNS = Stream.of(
                    List.of(VALUE), NoiseKeys.COLUMNS, List.of(Rows.NAME, Rows.FORMULA))
            .<Setting<?>>flatMap(List::stream)
            .toList();

    static final Setting<Settings> PREDICT = Setting.table(
                    "predict", "the probes whose posterior is wanted", List.of(ROWS, FILE, GRID, FIELDS, EVENTS))
            .orElse(Map.of());
    public static final Setting<Settings> SOLVE = Setting.table(
                    "solve", "the point of a single solve, and the truth of a simulation", List.of(AT))
            .orElse(Map.of());

    static final Setting<Settings> RESULTS = Setting.table(
                    "results", "what a run reports of the posterior's shape", List.of(QUANTILES, DRAWS))
            .orElse(Map.of());

    static final List<Setting<?>> ALL = List.of(MODEL, PRIOR, DATA, PREDICT, ESTIMATOR, RESULTS, SOLVE);

    public static final List<Description> DESCRIPTIONS = List.of(
            describe(MODEL, List.of(Plugins.TYPE), List.of()),
            describe(PRIOR, List.of(Plugins.TYPE), List.of()),
            describe(DATA, DATA.children(), DATA_COLUMNS),
            describe(PREDICT, PREDICT.children(), List.of(Rows.NAME, Rows.FORMULA, NoiseKeys.NEW_SIGMA)),
            describe(
                    ESTIMATOR,
                    Stream.concat(Stream.of(Plugins.TYPE.orElse(AUTO)), Goal.SETTINGS.stream())
                            .toList(),
                    List.of()),
            describe(RESULTS, RESULTS.children(), List.of()),
            describe(SOLVE, SOLVE.children(), List.of()));

    private StudyTables() {}

    private static double level(Value value) {
        if (value.number() <= 0 || value.number() >= 1) {
            throw value.mustBe("between 0 and 1, such as 0.05 for 5%");
        }
        return value.number();
    }

    /** A table whose keys depend on its type. */
    private static Setting<Settings> open(String key, String help) {
        return Setting.of(key, help, "table", Settings::new);
    }

    private static Description describe(Setting<?> table, List<Setting<?>> keys, List<Setting<?>> columns) {
        return new Description("table", table.key(), table.help(), keys, columns, false);
    }

    /** A table with other entries, at the same place. */
    static Settings with(Settings table, Map<String, Value> entries) {
        return new Settings(new Value(Collections.unmodifiableMap(entries), table.origin()));
    }
}
