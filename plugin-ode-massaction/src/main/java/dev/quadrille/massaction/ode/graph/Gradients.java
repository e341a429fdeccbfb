package dev.quadrille.massaction.ode.graph;

import dev.quadrille.numerics.formula.Operation;
import dev.quadrille.numerics.formula.Slopes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The symbolic derivatives of a cone's nodes by some inputs. An infinite slope, as of a root at 0, counts as 0. */
public final class Gradients {
    private final Graph graph;
    private final Map<Node, Map<Integer, Node>> gradients = new HashMap<>();

    public Gradients(Graph graph, Cone cone, List<Node> inputs) {
        this.graph = graph;
        for (int j = 0; j < inputs.size(); j++) {
            gradients.put(inputs.get(j), Map.of(j, graph.one));
        }
        for (Node node : cone.nodes()) {
            if (node.arguments.length > 0) {
                gradients.put(node, node.operation == Operation.IF ? ofBranch(node) : byChainRule(node));
            }
        }
    }

    /** The derivatives that are not identically zero, by the inputs' indices, ascending. */
    public Map<Integer, Node> of(Node node) {
        return gradients.getOrDefault(node, Map.of());
    }

    public Node of(Node node, int input) {
        return of(node).getOrDefault(input, graph.zero);
    }

    private Map<Integer, Node> ofBranch(Node node) {
        Node[] arguments = node.arguments;
        Map<Integer, Node> gradient = new TreeMap<>(of(arguments[1]));
        gradient.putAll(of(arguments[2]));
        gradient.replaceAll((j, _) -> graph.call(Operation.IF, arguments[0], of(arguments[1], j), of(arguments[2], j)));
        return gradient;
    }

    private Map<Integer, Node> byChainRule(Node node) {
        boolean isSum = node.kind == Node.Kind.SUM;
        Node[] arguments = node.arguments;
        int count = isSum ? arguments.length - 1 : Math.min(2, arguments.length);
        Node scale = isSum ? arguments[count] : graph.one;
        if (!of(scale).isEmpty()) {
            throw new IllegalArgumentException("the scale of a sum must not vary");
        }
        Map<Integer, Graph.Sum> sums = new TreeMap<>();
        for (int k = 0; k < count; k++) {
            if (!of(arguments[k]).isEmpty()) {
                Node slope = isSum ? arguments[k ^ 1] : slope(node, k);
                for (Map.Entry<Integer, Node> inner : of(arguments[k]).entrySet()) {
                    sums.computeIfAbsent(inner.getKey(), _ -> graph.sum()).add(slope, inner.getValue());
                }
            }
        }
        Map<Integer, Node> gradient = new TreeMap<>();
        for (Map.Entry<Integer, Graph.Sum> entry : sums.entrySet()) {
            Node derivative = entry.getValue().times(scale);
            if (!derivative.is(0)) {
                gradient.put(entry.getKey(), derivative);
            }
        }
        return gradient;
    }

    private Node slope(Node call, int argument) {
        Node[] variables = {call.arguments[0], call.arguments[call.arguments.length > 1 ? 1 : 0], call};
        Node slope = new Translator(graph, variable -> variables[variable.index()])
                .node(Slopes.of(call.operation, argument));
        return switch (call.operation) {
            case POWER, SQRT, CBRT, ASIN, ACOS, ACOSH ->
                graph.call(Operation.IF, graph.call(Operation.FINITE, slope), slope, graph.zero);
            default -> slope;
        };
    }
}
