package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.massaction.ode.graph.Program;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Looks at f at one state: how fast things move there, and whether they are at rest. Threads may share this. */
final class Balance {
    /** The relative change of a state that rounding could hide. */
    private static final double ROUNDING = 1e-13;

    /**
     * What is seen at a state.
     *
     * @param noise for each derivative, how much of it is due to rounding and to states that count as zero
     * @param diagonal that of the Jacobian
     */
    record View(double[] derivatives, double[] noise, double[] diagonal) {
        /** Unlike a bound on the derivatives, this holds in any units, and sees a slow leak beside fast reactions. */
        boolean isAtRest() {
            for (int i = 0; i < derivatives.length; i++) {
                if (!(Math.abs(derivatives[i]) <= noise[i])) {
                    return false;
                }
            }
            return true;
        }
    }

    private final Program program;
    private final boolean autonomous;

    Balance(Equations equations) {
        Graph graph = equations.graph;
        List<Node> margins = graph.inputs(equations.size(), 0);
        List<Node> noise = new ArrayList<>();
        List<Node> diagonal = new ArrayList<>();
        for (Node derivative : equations.derivatives) {
            Map<Integer, Node> row = equations.byStates(derivative);
            Graph.Sum sum = graph.sum().add(ROUNDING, grossOf(graph, derivative));
            row.forEach((j, slope) -> sum.add(graph.call(Operation.ABS, slope), margins.get(j)));
            diagonal.add(row.getOrDefault(noise.size(), graph.zero));
            noise.add(sum.node());
        }
        program = Program.compact(
                Equations.joined(List.of(equations.time), equations.states, margins, equations.coefficients),
                List.of(equations.derivatives, noise, diagonal));
        autonomous = equations.derivatives.stream().noneMatch(derivative -> derivative.has(Equations.TIME));
    }

    /** What a sum would be if none of its terms cancelled. */
    private static Node grossOf(Graph graph, Node node) {
        if (node.kind() != Node.Kind.SUM) {
            return graph.zero;
        }
        List<Node> parts = new ArrayList<>();
        for (Node argument : node.arguments()) {
            parts.add(graph.call(Operation.ABS, argument));
        }
        return graph.like(node, parts.toArray(new Node[0]));
    }

    /** States no larger than their {@code negligible} count as zero. */
    View at(double time, double[] state, double[] negligible, double[] coefficients) {
        double[] margins = new double[state.length];
        for (int i = 0; i < state.length; i++) {
            double size = Math.abs(state[i]);
            margins[i] = size * (size <= negligible[i] ? 4 : ROUNDING);
        }
        double[] memory = program.evaluate(new double[] {time}, state, margins, coefficients);
        return new View(program.outputs(0, memory), program.outputs(1, memory), program.outputs(2, memory));
    }

    /** Whether a state is at rest now and, where f depends on the time, at a spread of later times. */
    boolean isSteady(double time, double horizon, double[] state, double[] negligible, double[] coefficients) {
        for (double later = time; later <= horizon; later *= Math.E) {
            if (!at(later, state, negligible, coefficients).isAtRest()) {
                return false;
            }
            if (autonomous) {
                break;
            }
        }
        return true;
    }
}
