package dev.quadrille.engine.noise;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The data's sigmas that are formulas: in the parameters, in named rows of the data, and in the row's own output. */
final class SigmaFormulas {
    private static final String OUTPUT = "output";

    /** The distinct formulas, each where it was first written. */
    private final List<Value> written = new ArrayList<>();

    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<Integer, Integer> formulaOfRow = new HashMap<>();
    private final Map<String, Integer> namedRows;
    private final Collection<String> declared;

    /** @param declared the names that the study gives a prior or a value, in order */
    SigmaFormulas(Map<String, Integer> namedRows, Collection<String> declared) {
        this.namedRows = namedRows;
        this.declared = declared;
    }

    void set(int row, Value formula) {
        formulaOfRow.put(row, numbers.computeIfAbsent(formula.text(), _ -> {
            written.add(formula);
            return written.size() - 1;
        }));
    }

    boolean has(String formula) {
        return numbers.containsKey(formula);
    }

    boolean isEmpty() {
        return written.isEmpty();
    }

    /** The names that the formulas read, and that are neither a model's parameters nor rows: the noise's own parameters. */
    List<Value> unknowns(List<Parameter> own) {
        if (isEmpty()) {
            return List.of();
        }
        Set<String> names = names(own);
        List<String> candidates = declared.stream().filter(names::add).toList();
        Scope scope = new Scope(List.copyOf(names));
        Map<String, Origin> used = new HashMap<>();
        for (Value text : written) {
            read(scope, text).used().forEach(name -> used.putIfAbsent(name, text.origin()));
        }
        return candidates.stream()
                .filter(used::containsKey)
                .map(name -> new Value(name, Objects.requireNonNull(used.get(name))))
                .toList();
    }

    private static Formula read(Scope scope, Value text) {
        try {
            return scope.read(text);
        } catch (InputException e) {
            throw new InputException(
                    e.getMessage() + "\nA sigma is a positive number, or a formula in the parameters and " + OUTPUT
                            + ". A further name is an unknown, and needs its own [prior.NAME].");
        }
    }

    /** The slots of a formula: the parameters, the named rows, and last the row's own output, unless a name hides it. */
    private Set<String> names(List<Parameter> parameters) {
        Set<String> names = new LinkedHashSet<>();
        parameters.forEach(parameter -> names.add(parameter.name()));
        names.addAll(namedRows.keySet());
        names.add(OUTPUT);
        return names;
    }

    /** The formulas, ready for points with these parameters. */
    Bound boundTo(List<Parameter> parameters, int rows) {
        return new Bound(parameters, rows);
    }

    final class Bound {
        private final int parameters;
        private final int[] rowsInSlots;
        private final Formula[] formulas;
        private final boolean[] readsOutput;
        private final int[] ofRow;
        private final int fitted;

        private Bound(List<Parameter> listed, int rows) {
            parameters = listed.size();
            List<String> names = List.copyOf(names(listed));
            rowsInSlots = namedRows.values().stream().mapToInt(row -> row).toArray();
            Scope scope = new Scope(names);
            formulas = written.stream().map(text -> read(scope, text)).toArray(Formula[]::new);
            readsOutput = new boolean[formulas.length];
            Set<String> used = new HashSet<>();
            for (int f = 0; f < formulas.length; f++) {
                readsOutput[f] = formulas[f].uses(OUTPUT);
                used.addAll(formulas[f].used());
            }
            fitted = (int)
                    names.stream().limit(parameters).filter(used::contains).count();
            ofRow = IntStream.range(0, rows)
                    .map(row -> formulaOfRow.getOrDefault(row, -1))
                    .toArray();
        }

        boolean covers(int row) {
            return ofRow[row] >= 0;
        }

        /** How many parameters the formulas read. */
        int fitted() {
            return fitted;
        }

        /** Each row's sigma; 1 where it is no formula. */
        double[] at(double[] point, IntToDoubleFunction output) {
            double[] slots = Arrays.copyOf(point, parameters + rowsInSlots.length + 1);
            for (int k = 0; k < rowsInSlots.length; k++) {
                slots[parameters + k] = output.applyAsDouble(rowsInSlots[k]);
            }
            double[] shared = new double[formulas.length];
            Arrays.setAll(shared, f -> readsOutput[f] ? Double.NaN : formulas[f].evaluate(slots));
            double[] sigmas = new double[ofRow.length];
            for (int row = 0; row < sigmas.length; row++) {
                int f = ofRow[row];
                if (f >= 0 && readsOutput[f]) {
                    slots[slots.length - 1] = output.applyAsDouble(row);
                    sigmas[row] = formulas[f].evaluate(slots);
                } else {
                    sigmas[row] = f < 0 ? 1 : shared[f];
                }
            }
            return sigmas;
        }
    }
}
