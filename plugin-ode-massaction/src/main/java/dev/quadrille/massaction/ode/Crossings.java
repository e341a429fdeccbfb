package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What guards on the states add to a step's error, since the method's own estimate assumes a smooth f. Such jumps
 * cannot be foreseen, so the steps shrink around them.
 */
final class Crossings {
    /** A gap that bends by this share of its size within a step may have touched zero unseen. */
    private static final double MOST_BENDING = 0.25;
    /** Keeps a ratio finite. */
    private static final double LEAST = 1e-290;

    private static final double LEAST_SHARE = 1e-6;

    private final Equations equations;
    private final Graph graph;
    private final List<Node> guards;
    private final List<Node> tolerances;

    /** The tolerances are those of the states. */
    Crossings(Equations equations, List<Node> tolerances) {
        this.equations = equations;
        this.tolerances = tolerances;
        graph = equations.graph;
        guards = equations.guards.stream()
                .filter(guard -> guard.has(Equations.STATE))
                .toList();
    }

    boolean areAbsent() {
        return guards.isEmpty();
    }

    /** For each guard that has jumped by the given time and state, how many tolerances its gap has moved. */
    List<Node> overshoots(Map<Node, Node> later) {
        List<Node> overshoots = new ArrayList<>();
        for (Node guard : guards) {
            Node gap = Guards.gap(graph, guard);
            List<Node> moved = new Cone(List.of(guard, gap)).with(graph, later);
            Node change = graph.difference(moved.get(1), gap);
            Node jumped = graph.call(Operation.UNEQUAL, moved.get(0), guard);
            overshoots.add(ratio(graph.product(jumped, change), allowance(guard)));
        }
        return overshoots;
    }

    /** For each comparison, a number beyond 1 if the step is too long to tell that its gap kept its sign. */
    List<Node> bends(Map<Node, Node> middle, Map<Node, Node> end) {
        List<Node> bends = new ArrayList<>();
        for (Node guard : guards) {
            if (guard.operation() == Operation.SIGN || guard.arguments().size() == 2) {
                Node first = Guards.gap(graph, guard);
                Cone gap = new Cone(List.of(first));
                Node last = gap.with(graph, end).getFirst();
                Node bend = graph.sum()
                        .add(1, first)
                        .add(-2, gap.with(graph, middle).getFirst())
                        .add(1, last)
                        .node();
                Graph.Sum allowed = allowance(guard)
                        .add(MOST_BENDING, graph.call(Operation.ABS, first))
                        .add(MOST_BENDING, graph.call(Operation.ABS, last));
                bends.add(ratio(bend, allowed));
            }
        }
        return bends;
    }

    /** How well the states' tolerances fix a guard's gap. */
    private Graph.Sum allowance(Node guard) {
        Graph.Sum sum = graph.sum().add(LEAST, graph.one);
        for (Node side : guard.arguments()) {
            equations
                    .byStates(side)
                    .forEach((j, slope) -> sum.add(graph.call(Operation.ABS, slope), tolerances.get(j)));
        }
        return sum;
    }

    /** Bounded, and 0 where it is not a number, as in a branch that is not taken. */
    private Node ratio(Node amount, Graph.Sum allowed) {
        Node ratio = graph.call(
                Operation.DIVIDE,
                amount,
                allowed.add(LEAST_SHARE, graph.call(Operation.ABS, amount)).node());
        return graph.call(Operation.IF, graph.call(Operation.FINITE, ratio), ratio, graph.zero);
    }
}
