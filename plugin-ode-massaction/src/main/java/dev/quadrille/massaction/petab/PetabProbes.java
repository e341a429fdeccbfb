package dev.quadrille.massaction.petab;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.massaction.network.Columns;
import dev.quadrille.massaction.network.Network;
import dev.quadrille.massaction.network.Probe;
import dev.quadrille.massaction.network.Vocabulary;
import dev.quadrille.massaction.ode.Condition;
import dev.quadrille.massaction.ode.Experiment;
import dev.quadrille.numerics.formula.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads probes of a problem's model. What a probe leaves out is taken from the measurements, if they agree. */
public final class PetabProbes {
    private final PetabProblem problem;
    private final Vocabulary vocabulary;
    private final Map<String, Condition> conditions = new LinkedHashMap<>();
    /** By the names of their formulas and of their noise formulas. */
    private final Map<String, Observable> observables = new LinkedHashMap<>();

    private final Set<String> names;
    private final Map<List<Object>, Experiment> experiments = new HashMap<>();
    private final Map<List<Object>, Probe> alike = new HashMap<>();

    /** Checks the tables against the model. */
    public PetabProbes(PetabProblem problem, Network network) {
        this.problem = problem;
        vocabulary = new Vocabulary(network);
        problem.conditions().forEach((id, row) -> conditions.put(id, conditionOf(id, row, network)));
        problem.observables().values().forEach(observable -> observables.put(observable.noiseName(), observable));
        observables.putAll(problem.observables());
        names = Set.copyOf(observables.keySet());
    }

    private Condition conditionOf(String id, Row row, Network network) {
        Map<String, Expression> values = new LinkedHashMap<>();
        row.cells().forEach((column, cell) -> {
            if (!column.equals(PetabProblem.CONDITION_ID)) {
                network.requireSettable(column, row.origin().child("the row"));
                if (problem.parameters().nominal().containsKey(column)) {
                    throw cell.origin()
                            .error("is set by the parameter table too; remove the column here, or the row there");
                }
                if (!cell.content().equals(column)) {
                    Expression value = vocabulary.read(cell);
                    if (network.varies(value)) {
                        throw cell.origin()
                                .error(
                                        "is " + cell
                                                + ", which changes in time; a condition takes a number or a parameter, so write it as a rule in the model");
                    }
                    values.put(column, value);
                }
            }
        });
        return new Condition(id, values);
    }

    public Probe read(Settings row) {
        List<Object> cells = new ArrayList<>(List.of(row.get(Columns.QUANTITY).content()));
        Columns.OF_PETAB.forEach(column ->
                cells.add(Optional.ofNullable(row.values().get(column.key())).map(Value::content)));
        Probe probe = alike.computeIfAbsent(cells, _ -> readAnew(row));
        return new Probe(probe.experiment(), row.get(Columns.TIME), probe.quantity());
    }

    private Probe readAnew(Settings row) {
        if (!row.has(Columns.CONDITION) && conditions.size() != 1) {
            throw row.error(Columns.CONDITION, "is missing; " + Spelling.cure("", conditions.keySet()));
        }
        Condition condition = row.get(Columns.CONDITION)
                .map(id -> Row.lookUp(id, conditions, "condition"))
                .orElseGet(() -> conditions.values().iterator().next());
        Predicate<Measurement> here = measurement -> measurement.condition().equals(condition.name());
        Optional<Condition> before = cell(row, Columns.PREEQUILIBRATION, Measurement.PREEQUILIBRATION, List.of(here))
                .map(id -> Row.lookUp(id, conditions, "condition"));
        Experiment experiment = experiments.computeIfAbsent(
                List.of(condition.name(), before.map(Condition::name)), _ -> new Experiment(condition, before));
        Expression quantity = vocabulary.read(row.get(Columns.QUANTITY), names, name -> observed(name, row, here));
        return new Probe(experiment, 0, quantity);
    }

    private Expression observed(String name, Settings row, Predicate<Measurement> here) {
        Observable observable = Objects.requireNonNull(observables.get(name));
        Predicate<Measurement> same =
                measurement -> measurement.observable().id().equals(observable.id());
        List<Predicate<Measurement>> groups = List.of(same.and(here), same);
        List<Value> values =
                filled(observable.placeholders(), row, Columns.OBSERVABLE_PARAMETERS, Measurement.PARAMETERS, groups);
        if (name.equals(observable.id())) {
            return observable.formula(vocabulary, values);
        }
        List<Value> noiseValues = filled(
                observable.noisePlaceholders(), row, Columns.NOISE_PARAMETERS, Measurement.NOISE_PARAMETERS, groups);
        return observable.noise(
                vocabulary, values, noiseValues, problem.observables().values());
    }

    private List<Value> filled(
            Observable.Placeholders placeholders,
            Settings row,
            Setting<Optional<Value>> key,
            String column,
            List<Predicate<Measurement>> groups) {
        return placeholders.names().isEmpty()
                ? List.of()
                : placeholders.filled(
                        cell(row, key, column, groups), row.origin().child(key.key()));
    }

    /** A probe's cell or, if it has none, that of the first group of measurements that has any members. */
    private Optional<Value> cell(
            Settings row, Setting<Optional<Value>> key, String column, List<Predicate<Measurement>> groups) {
        if (row.has(key)) {
            return row.get(key).filter(value -> !value.content().equals(""));
        }
        for (Predicate<Measurement> group : groups) {
            Map<String, Measurement> kinds = new LinkedHashMap<>();
            problem.measurements().stream().filter(group).forEach(one -> kinds.putIfAbsent(one.text(column), one));
            if (kinds.size() > 1) {
                throw row.error(
                        key,
                        "is missing, and the measurements differ in it; "
                                + Spelling.cure(
                                        "",
                                        kinds.keySet().stream()
                                                .map(text -> '"' + text + '"')
                                                .toList()));
            }
            if (kinds.size() == 1) {
                return kinds.values().iterator().next().row().find(column);
            }
        }
        return Optional.empty();
    }
}
