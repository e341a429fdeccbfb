package dev.quadrille.engine.rows;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.Operation;
import dev.quadrille.numerics.formula.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A study's formula rows and events, checked. They read one array of slots: the parameters, then the named rows. */
public final class Formulas {
    private static final Set<Operation> CONDITIONS = EnumSet.of(
            Operation.EQUAL,
            Operation.UNEQUAL,
            Operation.LESS,
            Operation.AT_MOST,
            Operation.GREATER,
            Operation.AT_LEAST,
            Operation.BETWEEN,
            Operation.AND,
            Operation.OR,
            Operation.NOT);

    /**
     * A formula row or an event.
     *
     * @param row -1 for an event
     * @param slot where later formulas read it; -1 if it has no name
     * @param inputs the slots that it reads, ascending
     */
    public record Step(int row, int slot, Formula formula, int[] inputs) {}

    private final Rows rows;
    private final int parameters;
    private final int[] namedRows;
    private final Map<String, Integer> slots = new LinkedHashMap<>();
    private final List<Step> steps;
    private final List<Step> events;

    public Formulas(Rows rows, List<Value> conditions, List<Parameter> listed) {
        this.rows = rows;
        parameters = listed.size();
        namedRows = rows.named().values().stream().mapToInt(r -> r).toArray();
        if (namedRows.length > 0 || rows.formulas().count() > 0 || !conditions.isEmpty()) {
            listed.forEach(parameter -> slots.put(parameter.name(), slots.size()));
        }
        rows.named().forEach((name, r) -> {
            if (slots.putIfAbsent(name, slots.size()) != null) {
                throw rows.get(r).error(Rows.NAME, "is \"" + name + "\", which is a parameter; choose another name");
            }
        });
        Scope scope = new Scope(List.copyOf(slots.keySet()));
        steps = inOrder(rows.formulas().mapToObj(r -> step(r, scope)).toList());
        events = conditions.stream().map(text -> event(text, scope)).toList();
    }

    private Step step(int r, Scope scope) {
        Settings row = rows.get(r);
        Formula formula = scope.read(row.get(Rows.FORMULA).orElseThrow());
        int slot = row.get(Rows.NAME).map(slots::get).orElse(-1);
        return new Step(r, slot, formula, inputs(formula));
    }

    private Step event(Value text, Scope scope) {
        Formula formula = scope.read(text);
        if (!isCondition(formula.expression())) {
            throw text.mustBe("a condition on named rows or parameters, such as \"q > 6\" or \"and(q > 6, k < 1)\"");
        }
        return new Step(-1, -1, formula, inputs(formula));
    }

    private static boolean isCondition(Expression expression) {
        if (expression instanceof Expression.Chain chain) {
            return CONDITIONS.contains(chain.links().getLast().operation());
        }
        return expression instanceof Expression.Call call && CONDITIONS.contains(call.operation());
    }

    private int[] inputs(Formula formula) {
        return formula.used().stream().mapToInt(slots::get).sorted().toArray();
    }

    /** Kahn's algorithm, since a chain of formulas may be longer than the stack is deep. */
    private List<Step> inOrder(List<Step> written) {
        Map<Integer, Step> waiting = new LinkedHashMap<>();
        written.forEach(step -> waiting.put(step.row, step));
        Map<Integer, List<Step>> readers = new HashMap<>();
        Map<Integer, Integer> missing = new HashMap<>();
        List<Step> ordered = new ArrayList<>();
        for (Step step : written) {
            List<Step> needed = needs(step, waiting);
            needed.forEach(input ->
                    readers.computeIfAbsent(input.row, _ -> new ArrayList<>()).add(step));
            missing.put(step.row, needed.size());
            if (needed.isEmpty()) {
                ordered.add(step);
            }
        }
        for (int done = 0; done < ordered.size(); done++) {
            waiting.remove(ordered.get(done).row);
            for (Step reader : readers.getOrDefault(ordered.get(done).row, List.of())) {
                if (missing.merge(reader.row, -1, Integer::sum) == 0) {
                    ordered.add(reader);
                }
            }
        }
        if (!waiting.isEmpty()) {
            throw cycle(waiting);
        }
        return ordered;
    }

    private List<Step> needs(Step step, Map<Integer, Step> waiting) {
        return rowsRead(step).mapToObj(waiting::get).filter(Objects::nonNull).toList();
    }

    private InputException cycle(Map<Integer, Step> waiting) {
        Set<Integer> seen = new LinkedHashSet<>();
        Step step = waiting.values().iterator().next();
        while (seen.add(step.row)) {
            step = needs(step, waiting).getFirst();
        }
        int start = step.row;
        String path = Stream.concat(seen.stream().dropWhile(r -> r != start).limit(20), Stream.of(start))
                .map(r -> rows.get(r).get(Rows.NAME).orElseThrow())
                .collect(Collectors.joining(" -> "));
        return rows.get(start)
                .error(Rows.FORMULA, "depends on itself (" + path + "); write it in terms of other rows or parameters");
    }

    /** Refuses a datum that depends, through any formulas, on the parameter that is the noise level. */
    public void refuseInData(int noise, Value name) {
        BitSet affected = new BitSet();
        affected.set(noise);
        for (Step step : steps) {
            if (Arrays.stream(step.inputs).anyMatch(affected::get)) {
                if (step.row < rows.observations()) {
                    throw rows.get(step.row)
                            .error(
                                    Rows.FORMULA,
                                    "depends on the noise level " + name
                                            + ", which only predictions and events may; leave it out");
                }
                affected.set(step.slot < 0 ? noise : step.slot);
            }
        }
    }

    /** The data's formula rows, and all rows that they read. */
    public List<Settings> behindData() {
        BitSet needed = new BitSet();
        for (int s = steps.size() - 1; s >= 0; s--) {
            Step step = steps.get(s);
            if (step.row < rows.observations() || needed.get(step.row)) {
                needed.set(step.row);
                rowsRead(step).forEach(needed::set);
            }
        }
        return needed.stream().mapToObj(rows::get).toList();
    }

    /** The formula rows, each after those that it reads. */
    List<Step> steps() {
        return steps;
    }

    public List<Step> events() {
        return events;
    }

    /** The number of slots that hold parameters. */
    public int parameters() {
        return parameters;
    }

    public int slots() {
        return parameters + namedRows.length;
    }

    /** The row in a slot past the parameters. */
    int rowIn(int slot) {
        return namedRows[slot - parameters];
    }

    IntStream rowsRead(Step step) {
        return Arrays.stream(step.inputs).filter(slot -> slot >= parameters).map(this::rowIn);
    }
}
