package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.massaction.ode.graph.Program;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a jump of f adds to derivatives. It happens where a guard's gap g passes a level. Raising g by dg brings it
 * forward by dg / g', and so moves the state by that times the jump of f.
 */
final class Jumps {
    private static final int GAPS = 0;
    private static final int RATES = 1;
    private static final int CHANGES = 2;
    private static final int JUMP = 3;

    /** From the time and state before, the coefficients, and the time and state after. */
    private final Program program;

    private final int guards;

    Jumps(Equations equations) {
        Graph graph = equations.graph;
        guards = equations.guards.size();
        Node later = graph.input(Equations.TIME);
        List<Node> after = graph.inputs(equations.size(), Equations.STATE);
        List<Node> guardsAfter = new Cone(equations.guards).with(graph, equations.moveTo(later, after));
        List<Node> gaps = new ArrayList<>();
        List<Node> rates = new ArrayList<>();
        for (Node guard : equations.guards) {
            List<Node> sides = guard.arguments();
            Node other = sides.size() > 1 ? sides.get(1) : graph.zero;
            gaps.add(Guards.gap(graph, guard));
            rates.add(graph.difference(rate(equations, sides.get(0)), rate(equations, other)));
        }
        program = Program.reversible(
                Equations.joined(
                        List.of(equations.time), equations.states, equations.coefficients, List.of(later), after),
                List.of(
                        gaps,
                        rates,
                        differences(graph, guardsAfter, equations.guards),
                        equations.jumpTo(later, after)));
    }

    private static Node rate(Equations equations, Node node) {
        Graph.Sum sum = equations.graph.sum().add(1, equations.byTime(node));
        equations.byStates(node).forEach((j, slope) -> sum.add(slope, equations.derivatives.get(j)));
        return sum.node();
    }

    private static List<Node> differences(Graph graph, List<Node> a, List<Node> b) {
        return IntStream.range(0, a.size())
                .mapToObj(k -> graph.difference(a.get(k), b.get(k)))
                .toList();
    }

    /** Adds to the adjoints what is due to a jump within an entry, if there is one. */
    void addShift(Trace.Entry entry, double[] after, double[] coefficients, double[] byState, double[] byCoefficients) {
        if (guards == 0) {
            return;
        }
        double[][] inputs = {{entry.start()}, entry.before(), coefficients, {entry.end()}, after};
        double[] memory = program.evaluate(inputs);
        double[] changes = program.outputs(CHANGES, memory);
        double[] rates = program.outputs(RATES, memory);
        // A guard comes before those that depend on it, so the first that changed is the cause.
        for (int k = 0; k < guards; k++) {
            if (Math.abs(changes[k]) > 0 && Math.abs(rates[k]) > 0) {
                double[][] weights = new double[GAPS + 1][guards];
                weights[GAPS][k] = Vectors.dot(byState, program.outputs(JUMP, memory)) / rates[k];
                double[] gradient = program.gradient(weights, inputs);
                Adjoint.addTo(byState, gradient, 1);
                Adjoint.addTo(byCoefficients, gradient, 1 + byState.length);
                return;
            }
        }
    }
}
