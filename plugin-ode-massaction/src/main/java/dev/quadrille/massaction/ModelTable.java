package dev.quadrille.massaction;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.massaction.network.Unknowns;
import dev.quadrille.massaction.ode.Tolerances;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.FormulaSetting;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The keys of {@code [model]}. */
final class ModelTable {
    static final Setting<Optional<Value>> REACTIONS = Setting.of(
                    "reactions", "such as \"2 A + B -> C : k\" or \"A <-> B : kf, kr\"", "list of text", value -> value)
            .optional();
    static final Setting<Optional<Path>> SBML =
            Setting.file("sbml", "an SBML model, in place of reactions").optional();
    static final Setting<Optional<Path>> PETAB = Setting.file(
                    "petab", "a PEtab problem's YAML file, in place of reactions; it brings priors and data")
            .optional();
    static final Setting<Map<String, Value>> RATES = Setting.of(
                    "rates", "the values of rate constants and other parameters", "table of numbers", Value::table)
            .optional()
            .map(table -> table.orElse(Map.of()));
    static final Setting<Map<String, Value>> INITIAL = Setting.of(
                    "initial",
                    "the species at time 0; with reactions, formulas, and 0 if left out",
                    "table",
                    Value::table)
            .optional()
            .map(table -> table.orElse(Map.of()));
    private static final Setting<Optional<List<Value>>> UNCERTAIN = Setting.of(
                    "uncertain",
                    "the unknown rates, and species whose initial value is unknown; by default all rates of a"
                            + " reaction list, none of sbml, and those that petab estimates",
                    "list of names",
                    Value::list)
            .optional();
    private static final Setting<Optional<Formula>> SPREAD = FormulaSetting.of(
                    "spread", "makes the j-th unknown its nominal value times 1 + spread * y_j", "j")
            .optional();
    private static final Setting<Optional<Double>> RELATIVE = Setting.of(
                    "relative-tolerance",
                    "the integrator's; by default it follows the estimator's",
                    "number from 1e-13 to 0.01",
                    value -> {
                        if (value.number() < 1e-13 || value.number() > 0.01) {
                            throw value.mustBe("from 1e-13 to 0.01");
                        }
                        return value.number();
                    })
            .optional();
    private static final Setting<Optional<Double>> ABSOLUTE = Setting.positive(
                    "absolute-tolerance",
                    "an error in a species that counts as none; by default it follows their sizes")
            .optional();
    private static final Setting<Integer> MAX_STEPS = Setting.integer(
                    "max-steps", "an integration that needs more steps fails", 1, Integer.MAX_VALUE)
            .orElse(Tolerances.MOST_STEPS);

    static final List<Setting<?>> KEYS =
            List.of(REACTIONS, SBML, PETAB, RATES, INITIAL, UNCERTAIN, SPREAD, RELATIVE, ABSOLUTE, MAX_STEPS);

    private ModelTable() {}

    static void requireOneSource(Settings settings) {
        List<Setting<?>> sources = Stream.<Setting<?>>of(REACTIONS, SBML, PETAB)
                .filter(settings::has)
                .toList();
        if (sources.isEmpty()) {
            throw settings.error(REACTIONS, "is missing; add reactions, sbml or petab");
        }
        if (sources.size() > 1) {
            throw settings.error(
                    sources.get(1), "stands beside " + sources.get(0).key() + "; keep one of them");
        }
    }

    /**
     * Reads {@code uncertain} and {@code spread}.
     *
     * @param byDefault the names that are uncertain unless the study lists some
     * @param nominal checks a name, and gives its value
     */
    static Unknowns unknowns(Settings settings, Collection<String> byDefault, ToDoubleFunction<Value> nominal) {
        List<Value> names = settings.get(UNCERTAIN)
                .orElseGet(
                        () -> Value.of(List.copyOf(byDefault), settings.origin().child(UNCERTAIN.key()))
                                .list());
        Map<String, Parameter> symbols = new LinkedHashMap<>();
        for (Value name : names) {
            if (symbols.put(name.text(), new Parameter(name.text(), nominal.applyAsDouble(name))) != null) {
                throw name.origin().error("names " + name.text() + " twice; remove one");
            }
        }
        return Unknowns.of(
                List.copyOf(symbols.values()),
                settings.get(SPREAD)
                        .map(spread -> IntStream.rangeClosed(1, names.size())
                                .mapToDouble(j -> spreadAt(j, spread, settings))
                                .toArray()));
    }

    private static double spreadAt(int j, Formula spread, Settings settings) {
        double value = spread.evaluate(j);
        if (!Double.isFinite(value)) {
            throw settings.error(SPREAD, "is " + value + " at j = " + j + "; it must be finite, and j counts from 1");
        }
        return value;
    }

    /** The names that the study itself sets or makes uncertain, with their places. */
    static Map<String, Origin> chosen(Settings settings) {
        Map<String, Origin> names = new LinkedHashMap<>();
        Stream.of(RATES, INITIAL)
                .forEach(table -> settings.get(table).forEach((name, value) -> names.put(name, value.origin())));
        settings.get(UNCERTAIN).orElse(List.of()).forEach(name -> names.put(name.text(), name.origin()));
        return names;
    }

    static boolean hasSpread(Settings settings) {
        return settings.has(SPREAD);
    }

    static Tolerances tolerances(ModelSetup setup) {
        Settings settings = setup.settings();
        Tolerances usual = Tolerances.following(setup.tolerance());
        return new Tolerances(
                settings.get(RELATIVE).orElse(usual.relative()),
                settings.get(ABSOLUTE).map(OptionalDouble::of).orElse(usual.absolute()),
                settings.get(MAX_STEPS));
    }
}
