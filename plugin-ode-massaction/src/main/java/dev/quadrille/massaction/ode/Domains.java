package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Gradients;
import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.numerics.formula.Operation;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Roots and fractional powers of the states. Where a base is near 0, an integrator's trial values make it negative
 * however short the step. So such bases count as 0, and only an accepted state has to lie in the domain.
 */
final class Domains {
    private final Graph graph;
    private final List<Node> states;
    private final Cone cone;

    Domains(Graph graph, List<Node> states, List<Node> derivatives) {
        this.graph = graph;
        this.states = states;
        cone = new Cone(derivatives);
    }

    /** The derivatives, with each negative base taken as 0. */
    List<Node> extended() {
        return withBases((_, base) -> graph.call(Operation.MAX, base, graph.zero));
    }

    /** 1 if moving the states by up to their margins could bring them into the domain, and otherwise NaN. */
    Node check(List<Node> margins) {
        if (cone.nodes().stream().noneMatch(Domains::isRestricted)) {
            return graph.one;
        }
        Gradients gradients = new Gradients(graph, cone, states);
        List<Node> derivatives = withBases((written, base) -> {
            Graph.Sum most = graph.sum().add(base, graph.one);
            gradients.of(written).forEach((j, slope) -> most.add(graph.call(Operation.ABS, slope), margins.get(j)));
            return most.node();
        });
        Graph.Sum sum = graph.sum();
        derivatives.forEach(derivative -> sum.add(derivative, graph.one));
        return graph.call(Operation.EQUAL, sum.node(), sum.node());
    }

    private List<Node> withBases(BiFunction<Node, Node, Node> replacement) {
        return cone.rewritten((node, arguments) -> {
            if (isRestricted(node)) {
                Node whole = node.operation() == Operation.SQRT ? graph.zero : isWhole(arguments[1]);
                Node other = replacement.apply(node.arguments().getFirst(), arguments[0]);
                arguments[0] = graph.call(Operation.IF, whole, arguments[0], other);
            }
            return graph.like(node, arguments);
        });
    }

    private Node isWhole(Node exponent) {
        return exponent.has(Equations.VARYING)
                ? graph.zero
                : graph.call(Operation.EQUAL, exponent, graph.call(Operation.FLOOR, exponent));
    }

    private static boolean isRestricted(Node node) {
        if (node.operation() == Operation.POWER) {
            double exponent = node.arguments().get(1).value();
            return node.arguments().get(0).has(Equations.STATE) && exponent != Math.rint(exponent);
        }
        return node.operation() == Operation.SQRT && node.has(Equations.STATE);
    }
}
