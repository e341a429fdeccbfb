package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.massaction.ode.graph.Program;
import dev.quadrille.numerics.formula.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates a system and its experiments into one graph, and leaves out what no experiment needs. */
final class Translation {
    /** A condition's values as nodes, with the outputs to be read under it. */
    private static final class Case {
        final String name;
        final Namespace names;
        final @Nullable Case before;
        final Map<Node, Node> constants = new HashMap<>();
        final List<Node> initial = new ArrayList<>();
        final List<Integer> outputs = new ArrayList<>();

        Case(String name, Namespace names, @Nullable Case before) {
            this.name = name;
            this.names = names;
            this.before = before;
        }
    }

    final Equations equations;
    /** The pre-equilibrations, and the experiments that follow them or start afresh. */
    final List<Protocol> equilibrations = new ArrayList<>();

    final List<Protocol> experiments = new ArrayList<>();
    /** One for each experiment. */
    final List<Readout> readouts = new ArrayList<>();

    private final Graph graph = new Graph();
    private final OdeSystem system;
    private final Node time = graph.input(Equations.TIME);
    private final List<Node> parameters;
    private final List<Node> states;
    /** The states that a pre-equilibration leaves. */
    private final List<Node> carried;

    private final Map<String, Node> constants = new LinkedHashMap<>();
    private final Map<String, Integer> stateIndices = new HashMap<>();
    private final List<Case> cases = new ArrayList<>();
    /** The inputs that have the same constant value in every experiment. */
    private final Map<Node, Node> known = new HashMap<>();

    Translation(OdeSystem system, List<Experiment> wanted, List<Output> outputs) {
        this.system = system;
        parameters = graph.inputs(system.parameters().size(), 0);
        states = graph.inputs(system.states().size(), Equations.STATE);
        carried = graph.inputs(states.size(), 0);
        Map<String, Node> given = given(time);
        for (OdeSystem.State state : system.states()) {
            given.put(state.name(), states.get(stateIndices.size()));
            stateIndices.put(state.name(), stateIndices.size());
        }
        Namespace names = new Namespace(
                graph, given, system.definitions(), name -> constants.computeIfAbsent(name, _ -> graph.input(0)));
        List<Node> derivatives = system.states().stream()
                .map(state -> names.node(state.derivative()))
                .toList();
        List<Node> readings =
                outputs.stream().map(output -> names.node(output.expression())).toList();

        collectCases(wanted, outputs);
        foldCommonConstants();
        List<Integer> alive = dropAbsentStates(folded(derivatives));
        equations = new Equations(
                graph,
                time,
                pick(states, alive),
                pick(system.states(), alive).stream().map(OdeSystem.State::name).toList(),
                folded(pick(derivatives, alive)));
        compile(alive, outputs, folded(readings));
    }

    private Map<String, Node> given(Node now) {
        Map<String, Node> given = new HashMap<>(Map.of(system.time(), now));
        for (int j = 0; j < parameters.size(); j++) {
            given.put(system.parameters().get(j).name(), parameters.get(j));
        }
        return given;
    }

    private void collectCases(List<Experiment> wanted, List<Output> outputs) {
        IdentityHashMap<Condition, Case> earlier = new IdentityHashMap<>();
        Map<Integer, Case> byExperiment = new HashMap<>();
        for (int k = 0; k < outputs.size(); k++) {
            Case each = byExperiment.computeIfAbsent(outputs.get(k).experiment(), index -> {
                Experiment experiment = wanted.get(index);
                Optional<Case> before = experiment
                        .preEquilibration()
                        .map(first -> earlier.computeIfAbsent(first, _ -> caseOf(first, null)));
                return caseOf(experiment.condition(), before.orElse(null));
            });
            each.outputs.add(k);
        }
    }

    private Case caseOf(Condition condition, @Nullable Case before) {
        Map<String, Expression> definitions = new HashMap<>(system.definitions());
        definitions.putAll(condition.values());
        Namespace names = new Namespace(graph, given(graph.zero), definitions, name -> {
            if (before == null) {
                throw new IllegalArgumentException(name + " has no value");
            }
            Integer state = stateIndices.get(name);
            return state != null ? carried.get(state) : before.names.node(name);
        });
        Case each = new Case(condition.name(), names, before);
        constants.forEach((name, input) -> each.constants.put(input, names.node(name)));
        system.states().forEach(state -> each.initial.add(names.node(state.name())));
        cases.add(each);
        return each;
    }

    private void foldCommonConstants() {
        for (Node constant : constants.values()) {
            Set<Node> values = new HashSet<>();
            cases.forEach(each -> values.add(each.constants.get(constant)));
            if (values.size() == 1 && values.iterator().next().kind() == Node.Kind.CONSTANT) {
                known.put(constant, values.iterator().next());
            }
        }
    }

    /** Finds the states that start at 0 and that nothing ever produces, and returns the others. */
    private List<Integer> dropAbsentStates(List<Node> derivatives) {
        Set<Node> absent = new HashSet<>(states);
        for (Case each : cases) {
            for (int i = 0; i < states.size(); i++) {
                if (!each.initial.get(i).is(0) && !each.initial.get(i).equals(carried.get(i))) {
                    absent.remove(states.get(i));
                }
            }
        }
        Zeros.retainInvariant(absent, states, derivatives);
        List<Integer> alive = new ArrayList<>();
        for (int i = 0; i < states.size(); i++) {
            if (absent.contains(states.get(i))) {
                known.put(states.get(i), graph.zero);
                known.put(carried.get(i), graph.zero);
            } else {
                alive.add(i);
            }
        }
        return alive;
    }

    private void compile(List<Integer> alive, List<Output> outputs, List<Node> readings) {
        List<Node> inputs = Equations.joined(parameters, pick(carried, alive));
        Cone coefficients = new Cone(equations.coefficientValues);
        Map<Case, Integer> places = new HashMap<>();
        for (Case each : cases) {
            each.constants.replaceAll((_, value) ->
                    each.before == null ? value : folded(List.of(value)).getFirst());
            Program start = Program.reversible(
                    inputs, List.of(coefficients.with(graph, each.constants), folded(pick(each.initial, alive))));
            if (each.outputs.isEmpty()) {
                places.put(each, equilibrations.size());
                equilibrations.add(new Protocol(start, Schedule.toSteadyState(each.name, alive.size()), -1));
            } else {
                Readout readout = new Readout(
                        each.name,
                        equations,
                        inputs,
                        each.constants,
                        each.outputs,
                        pick(outputs, each.outputs),
                        pick(readings, each.outputs));
                experiments.add(new Protocol(start, readout.schedule, places.getOrDefault(each.before, -1)));
                readouts.add(readout);
            }
        }
    }

    private List<Node> folded(List<Node> nodes) {
        return new Cone(nodes).with(graph, known);
    }

    private static <T> List<T> pick(List<T> all, List<Integer> indices) {
        return indices.stream().map(all::get).toList();
    }
}
