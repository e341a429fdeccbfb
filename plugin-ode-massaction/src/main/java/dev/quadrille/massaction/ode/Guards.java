package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.numerics.formula.Operation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds where a right-hand side is not smooth. A guard is a comparison or a rounding of something that varies. */
final class Guards {
    private Guards() {}

    static boolean isGuard(Node node) {
        return switch (node.operation()) {
            case LESS, AT_MOST, GREATER, AT_LEAST, SIGN, FLOOR, CEIL, ROUND, FACTORIAL -> node.has(Equations.VARYING);
            default -> false;
        };
    }

    /** The smooth quantity whose passing of 0, or of a whole number, makes a guard jump. */
    static Node gap(Graph graph, Node guard) {
        List<Node> sides = guard.arguments();
        return sides.size() == 1 ? sides.get(0) : graph.difference(sides.get(0), sides.get(1));
    }

    /** The same functions, with every jump and kink written through guards. */
    static List<Node> exposed(Graph graph, List<Node> roots) {
        return new Cone(roots)
                .rewritten((node, arguments) -> node.has(Equations.VARYING) && node.kind() == Node.Kind.CALL
                        ? exposed(graph, node.operation(), arguments)
                        : graph.like(node, arguments));
    }

    private static Node exposed(Graph graph, Operation operation, Node[] arguments) {
        Node a = arguments[0];
        Node b = arguments[Math.min(1, arguments.length - 1)];
        return switch (operation) {
            case ABS -> graph.product(a, graph.call(Operation.SIGN, a));
            case MIN -> graph.call(Operation.IF, graph.call(Operation.LESS, a, b), a, b);
            case MAX -> graph.call(Operation.IF, graph.call(Operation.LESS, a, b), b, a);
            case EQUAL -> graph.product(graph.call(Operation.AT_MOST, a, b), graph.call(Operation.AT_MOST, b, a));
            case UNEQUAL -> graph.difference(graph.one, exposed(graph, Operation.EQUAL, arguments));
            case BETWEEN ->
                graph.product(graph.call(Operation.AT_MOST, b, a), graph.call(Operation.LESS, a, arguments[2]));
            case MOD ->
                graph.difference(a, graph.product(b, graph.call(Operation.FLOOR, graph.call(Operation.DIVIDE, a, b))));
            default -> graph.call(operation, arguments);
        };
    }

    /**
     * Guards at the centres of smooth pulses and steps, such as exp(-(t - 5)^2 / w) or tanh(k (t - 5)): wherever a
     * linear function of time that enters a nonlinear one passes 0. A step that ends there cannot miss the pulse.
     */
    static List<Node> landmarks(Equations equations) {
        Graph graph = equations.graph;
        Set<Node> landmarks = new LinkedHashSet<>();
        for (Node node : equations.nodes()) {
            if (node.has(Equations.STATE) || !equations.byTime(node).has(Equations.TIME)) {
                continue;
            }
            for (Node argument : node.arguments()) {
                Node slope = equations.byTime(argument);
                if (!slope.is(0) && !slope.has(Equations.TIME) && !isZeroAtStart(equations, argument)) {
                    landmarks.add(graph.call(Operation.LESS, argument, graph.zero));
                }
            }
        }
        return List.copyOf(landmarks);
    }

    private static boolean isZeroAtStart(Equations equations, Node node) {
        Graph graph = equations.graph;
        return new Cone(List.of(node))
                .with(graph, Map.of(equations.time, graph.zero))
                .getFirst()
                .is(0);
    }
}
