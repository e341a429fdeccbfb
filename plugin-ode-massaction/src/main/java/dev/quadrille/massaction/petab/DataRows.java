package dev.quadrille.massaction.petab;

import dev.quadrille.api.Value;
import dev.quadrille.massaction.network.Columns;
import dev.quadrille.massaction.network.Unknowns;
import dev.quadrille.massaction.network.Vocabulary;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Call;
import dev.quadrille.numerics.formula.Expression.Chain;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Expression.Variable;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A problem's measurements as a study's {@code [data]}. A noise formula becomes the row's {@code sigma}. If it needs more
 * of the model than the row's own output, it is solved as a row of its own, after all measurements.
 */
public final class DataRows {
    private static final String OUTPUT = "output";
    private static final Map<Operation, String> SIGNS = Map.of(
            Operation.ADD,
            "+",
            Operation.SUBTRACT,
            "-",
            Operation.MULTIPLY,
            "*",
            Operation.DIVIDE,
            "/",
            Operation.POWER,
            "^");

    private final PetabProblem problem;
    /** The parameters of the table, and what stands for the point, as the study's formulas spell them. */
    private final Map<String, Expression> known = new HashMap<>();

    private final Map<String, String> coordinates = new HashMap<>();
    private final Map<List<String>, Optional<Object>> sigmas = new HashMap<>();
    private final List<Value> noiseRows = new ArrayList<>();

    private DataRows(PetabProblem problem, Map<String, Value> values, Unknowns unknowns) {
        this.problem = problem;
        values.forEach((name, value) ->
                known.put(name, unknowns.values().getOrDefault(name, new Constant(value.number()))));
        unknowns.parameters().stream()
                .filter(parameter -> !parameter.name().equals(OUTPUT))
                .forEach(parameter -> coordinates.put(Unknowns.coordinate(parameter), parameter.name()));
    }

    /** The table, given the values of the problem's parameters, which count for those that are not unknown. */
    public static Value of(PetabProblem problem, Map<String, Value> values, Unknowns unknowns) {
        DataRows data = new DataRows(problem, values, unknowns);
        List<Value> rows = new ArrayList<>();
        problem.measurements().forEach(measurement -> rows.add(data.rowOf(measurement)));
        rows.addAll(data.noiseRows);
        return Value.of(Map.of("rows", rows), problem.measurementsOrigin());
    }

    private Value rowOf(Measurement measurement) {
        Row row = measurement.row();
        Observable observable = measurement.observable();
        Map<String, Object> cells = probeOf(measurement, row.get(Observable.ID));
        cells.put("value", row.get(Measurement.VALUE));
        cells.put(
                "sigma",
                sigmas.computeIfAbsent(measurement.formulas(), _ -> sigmaOf(measurement))
                        .orElseGet(() -> noiseRowOf(measurement)));
        if (!observable.distribution().equals("normal")) {
            cells.put("distribution", observable.distribution());
        }
        if (!observable.transform().equals("linear")) {
            cells.put("transform", observable.transform());
        }
        return Value.of(cells, row.origin());
    }

    private static Map<String, Object> probeOf(Measurement measurement, Object quantity) {
        Row row = measurement.row();
        Map<String, Object> cells = new LinkedHashMap<>();
        cells.put(Columns.TIME.key(), row.get(Measurement.TIME));
        cells.put(Columns.QUANTITY.key(), quantity);
        cells.put(Columns.CONDITION.key(), row.get(Measurement.CONDITION));
        cells.put(Columns.PREEQUILIBRATION.key(), measurement.text(Measurement.PREEQUILIBRATION));
        row.find(Measurement.PARAMETERS).ifPresent(cell -> cells.put(Columns.OBSERVABLE_PARAMETERS.key(), cell));
        return cells;
    }

    /** Adds a row that solves for a measurement's noise, and gives its name. */
    private String noiseRowOf(Measurement measurement) {
        String name = "noise_of_row_" + (noiseRows.size() + 1);
        Map<String, Object> cells =
                probeOf(measurement, measurement.observable().noiseName());
        measurement
                .row()
                .find(Measurement.NOISE_PARAMETERS)
                .ifPresent(cell -> cells.put(Columns.NOISE_PARAMETERS.key(), cell));
        cells.put("name", name);
        cells.put("distribution", "none");
        noiseRows.add(Value.of(cells, measurement.row().origin()));
        return name;
    }

    /** A number or a formula; empty if it needs the model. Whether the model has the other names is checked later. */
    private Optional<Object> sigmaOf(Measurement measurement) {
        Observable observable = measurement.observable();
        Set<String> words = Vocabulary.wordsOf(String.join(" ", measurement.formulas()) + " " + observable.text());
        if (words.stream()
                .anyMatch(word -> isOtherObservable(word, observable) || word.matches("amount|concentration"))) {
            return Optional.empty();
        }
        Vocabulary vocabulary = new Vocabulary(words, Map.of());
        Expression noise = observable.noise(vocabulary, measurement.values(), measurement.noiseValues(), List.of());
        Expression value = noise instanceof Variable name ? known.getOrDefault(name.name(), noise) : noise;
        return value instanceof Constant constant
                ? Optional.of(constant.value())
                : text(noise, observable.formula(vocabulary, measurement.values()))
                        .map(Object.class::cast);
    }

    private boolean isOtherObservable(String word, Observable own) {
        return !word.equals(own.id()) && problem.observables().containsKey(word);
    }

    /** An expression as a study writes it; empty unless it is arithmetic in the parameters and the output. */
    private Optional<String> text(Expression expression, Expression output) {
        if (expression instanceof Constant constant) {
            return Optional.of(constant.value() < 0 ? "(" + constant.value() + ")" : Double.toString(constant.value()));
        }
        if (expression.equals(output)) {
            return Optional.of(OUTPUT);
        }
        if (expression instanceof Variable variable) {
            Expression value = known.get(variable.name());
            return value != null ? text(value, output) : Optional.ofNullable(coordinates.get(variable.name()));
        }
        if (expression instanceof Chain chain) {
            Optional<String> text = text(chain.first(), output);
            for (Link link : chain.links()) {
                text = joined(text, link.operation(), text(link.operand(), output));
            }
            return text;
        }
        Call call = (Call) expression;
        Optional<String> first = text(call.arguments().get(0), output);
        return call.operation() == Operation.SQRT
                ? first.map(inner -> "sqrt(" + inner + ")")
                : joined(
                        first,
                        call.operation(),
                        call.arguments().size() == 2 ? text(call.arguments().get(1), output) : Optional.empty());
    }

    private static Optional<String> joined(Optional<String> left, Operation operation, Optional<String> right) {
        return left.isPresent() && right.isPresent() && SIGNS.containsKey(operation)
                ? Optional.of("(" + left.get() + " " + SIGNS.get(operation) + " " + right.get() + ")")
                : Optional.empty();
    }
}
