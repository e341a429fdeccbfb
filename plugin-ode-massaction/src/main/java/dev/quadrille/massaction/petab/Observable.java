package dev.quadrille.massaction.petab;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import dev.quadrille.massaction.network.Vocabulary;
import dev.quadrille.numerics.formula.Expression;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row of the table of observables. Its formulas have placeholders, which each measurement fills. */
final class Observable {
    static final String ID = "observableId";
    private static final String FORMULA = "observableFormula";
    private static final String NOISE = "noiseFormula";
    private static final String TRANSFORMATION = "observableTransformation";
    private static final String DISTRIBUTION = "noiseDistribution";

    private final String id;
    private final Row row;
    private final Placeholders inFormula;
    private final Placeholders inNoise;
    private final String transform;
    private final String distribution;

    /** The names PREFIX1_ID, PREFIX2_ID, ... */
    record Placeholders(String observable, String prefix, List<String> names) {
        private static Placeholders in(List<Value> formulas, String prefix, String observable) {
            Set<String> words = Vocabulary.wordsOf(formulas.stream()
                    .map(formula -> formula.content().toString())
                    .collect(Collectors.joining(" ")));
            words.removeIf(word -> !word.matches(prefix + "\\d+_" + observable));
            List<String> names = IntStream.rangeClosed(1, words.size())
                    .mapToObj(n -> prefix + n + "_" + observable)
                    .toList();
            for (String name : names) {
                if (!words.contains(name)) {
                    throw formulas.getFirst()
                            .origin()
                            .error("lacks " + name + "; number the placeholders from 1, without gaps");
                }
            }
            return new Placeholders(observable, prefix, names);
        }

        /** A value for each, from a cell such as {@code 1.5;scale}. */
        List<Value> filled(Optional<Value> cell, Origin where) {
            List<Value> parts = Row.parts(cell);
            if (parts.size() != names.size()) {
                throw cell.map(Value::origin)
                        .orElse(where)
                        .error("has " + parts.size() + " values, but the observable " + observable + " has "
                                + names.size() + " placeholders " + prefix + "N_" + observable
                                + "; give one for each, with semicolons between them");
            }
            return parts;
        }

        private void bind(List<Value> values, Vocabulary vocabulary, Map<String, Supplier<Expression>> bound) {
            for (int i = 0; i < names.size(); i++) {
                Value value = values.get(i);
                bound.put(names.get(i), () -> vocabulary.read(value));
            }
        }
    }

    private Observable(String id, Row row) {
        this.id = id;
        this.row = row;
        inFormula = Placeholders.in(List.of(row.get(FORMULA), row.get(NOISE)), "observableParameter", id);
        inNoise = Placeholders.in(List.of(row.get(NOISE)), "noiseParameter", id);
        transform = row.choice(TRANSFORMATION, List.of("lin", "log", "log10"));
        distribution = row.choice(DISTRIBUTION, List.of("normal", "laplace"));
    }

    static Map<String, Observable> readAll(List<Path> files) {
        Map<String, Observable> all = new LinkedHashMap<>();
        Row.byId(Row.read(files, List.of(ID, FORMULA, NOISE), List.of(TRANSFORMATION, DISTRIBUTION)), ID)
                .forEach((id, row) -> all.put(id, new Observable(id, row)));
        return all;
    }

    String id() {
        return id;
    }

    /** The name of its noise formula in a probe's quantity. */
    String noiseName() {
        return "noise_of_" + id;
    }

    Placeholders placeholders() {
        return inFormula;
    }

    Placeholders noisePlaceholders() {
        return inNoise;
    }

    /** As a data row spells it. */
    String transform() {
        return transform.equals("lin") ? "linear" : transform;
    }

    String distribution() {
        return distribution;
    }

    /** Both formulas' text. */
    String text() {
        return row.get(FORMULA).content() + " " + row.get(NOISE).content();
    }

    /** @param values one for each placeholder */
    Expression formula(Vocabulary vocabulary, List<Value> values) {
        Map<String, Supplier<Expression>> bound = new HashMap<>();
        inFormula.bind(values, vocabulary, bound);
        return read(FORMULA, vocabulary, bound);
    }

    /**
     * The noise formula, which may name this observable and any other that has no placeholders.
     *
     * @param values one for each placeholder, and {@code noiseValues} one for each of the noise's
     */
    Expression noise(Vocabulary vocabulary, List<Value> values, List<Value> noiseValues, Collection<Observable> all) {
        Map<String, Supplier<Expression>> bound = new HashMap<>();
        all.stream()
                .filter(other -> other.inFormula.names.isEmpty())
                .forEach(other -> bound.put(other.id, () -> other.formula(vocabulary, List.of())));
        bound.put(id, () -> formula(vocabulary, values));
        inFormula.bind(values, vocabulary, bound);
        inNoise.bind(noiseValues, vocabulary, bound);
        return read(NOISE, vocabulary, bound);
    }

    private Expression read(String column, Vocabulary vocabulary, Map<String, Supplier<Expression>> bound) {
        return vocabulary.read(
                row.get(column),
                bound.keySet(),
                name -> Objects.requireNonNull(bound.get(name)).get());
    }
}
