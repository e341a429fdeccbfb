package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.massaction.ode.graph.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The outputs of one experiment, as functions of the states that its integration reads. */
final class Readout {
    final Schedule schedule;
    /** From the inputs of the experiment's {@link Protocol#start}, and then the readings, to the outputs. */
    final Program program;
    /** Where these outputs stand among all. */
    final int[] places;

    private final Map<Node, Integer> indices = new HashMap<>();

    /**
     * Compiles the outputs.
     *
     * @param constants their values under this condition
     * @param expressions one for each output
     */
    Readout(
            String name,
            Equations equations,
            List<Node> inputs,
            Map<Node, Node> constants,
            List<Integer> places,
            List<Output> outputs,
            List<Node> expressions) {
        Graph graph = equations.graph;
        this.places = places.stream().mapToInt(Integer::intValue).toArray();
        equations.states.forEach(state -> indices.put(state, indices.size()));
        TreeMap<Double, List<Integer>> byTime = new TreeMap<>();
        for (int k = 0; k < outputs.size(); k++) {
            byTime.computeIfAbsent(outputs.get(k).time() + 0.0, _ -> new ArrayList<>())
                    .add(k);
        }
        List<Node> allInputs = new ArrayList<>(inputs);
        List<int[]> read = new ArrayList<>();
        Node[] results = new Node[outputs.size()];
        byTime.forEach((time, members) -> {
            Cone cone = new Cone(members.stream().map(expressions::get).toList());
            int[] states = statesIn(cone);
            Map<Node, Node> there = new HashMap<>(Map.of(equations.time, graph.constant(time)));
            for (int i : states) {
                Node reading = graph.input(0);
                there.put(equations.states.get(i), reading);
                allInputs.add(reading);
            }
            List<Node> values = cone.rewritten((node, arguments) ->
                    there.getOrDefault(node, constants.getOrDefault(node, graph.like(node, arguments))));
            for (int k = 0; k < values.size(); k++) {
                results[members.get(k)] = values.get(k);
            }
            read.add(states);
        });
        program = Program.reversible(allInputs, List.of(List.of(results)));
        schedule = Schedule.of(
                name,
                byTime.keySet().stream().mapToDouble(Double::doubleValue).toArray(),
                read.toArray(new int[0][]),
                expressions.stream()
                        .distinct()
                        .map(node -> statesIn(new Cone(List.of(node))))
                        .toArray(int[][]::new));
    }

    private int[] statesIn(Cone cone) {
        return cone.nodes().stream()
                .map(indices::get)
                .filter(Objects::nonNull)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Evaluates the outputs into their places. */
    void read(double[] point, double[] carried, double[] readings, double[] outputs) {
        double[] memory = program.evaluate(point, carried, readings);
        int[] slots = program.slots(0);
        for (int k = 0; k < places.length; k++) {
            outputs[places[k]] = memory[slots[k]];
        }
    }
}
