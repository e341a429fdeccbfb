package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Gradients;
import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.massaction.ode.graph.Regrouping;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The right-hand side f(t, y, c) in the form that is integrated, with its derivatives. The coefficients c are all that
 * depends on neither the time nor the states; they are computed once for an integration.
 */
final class Equations {
    static final int TIME = 1;
    static final int STATE = 2;
    static final int VARYING = TIME | STATE;

    final Graph graph;
    final Node time;
    final List<Node> states;
    final List<String> names;
    final List<Node> coefficients = new ArrayList<>();
    /** What each coefficient stands for. */
    final List<Node> coefficientValues = new ArrayList<>();

    final List<Node> derivatives;
    /** The nodes whose values jump. Between the jumps f is smooth. */
    final List<Node> guards;

    final Domains domains;
    private final Cone cone;
    private final Gradients gradients;

    Equations(Graph graph, Node time, List<Node> states, List<String> names, List<Node> written) {
        this.graph = graph;
        this.time = time;
        this.states = states;
        this.names = names;
        List<Node> regrouped = Regrouping.of(
                graph, Guards.exposed(graph, written), VARYING, node -> !node.has(STATE) || Guards.isGuard(node));
        domains = new Domains(graph, states, onCoefficients(regrouped));
        derivatives = domains.extended();
        cone = new Cone(derivatives);
        guards = cone.nodes().stream().filter(Guards::isGuard).toList();
        gradients = new Gradients(graph, cone, joined(states, List.of(time)));
    }

    private List<Node> onCoefficients(List<Node> roots) {
        Set<Node> used = new LinkedHashSet<>(roots);
        for (Node node : new Cone(roots).nodes()) {
            if (node.has(VARYING)) {
                used.addAll(node.arguments());
            }
        }
        for (Node node : used) {
            if (!node.has(VARYING) && node.kind() != Node.Kind.CONSTANT) {
                coefficientValues.add(node);
                coefficients.add(graph.input(0));
            }
        }
        return new Cone(roots).with(graph, Cone.pairing(coefficientValues, coefficients));
    }

    @SafeVarargs
    static List<Node> joined(List<Node>... parts) {
        List<Node> all = new ArrayList<>();
        for (List<Node> part : parts) {
            all.addAll(part);
        }
        return all;
    }

    int size() {
        return states.size();
    }

    List<Node> nodes() {
        return cone.nodes();
    }

    /** The derivatives of one of f's nodes by the states, where they are not identically 0. */
    Map<Integer, Node> byStates(Node node) {
        Map<Integer, Node> row = new TreeMap<>(gradients.of(node));
        row.remove(size());
        return row;
    }

    Node byTime(Node node) {
        return gradients.of(node, size());
    }

    /** The replacements that move a node to another time and state. */
    Map<Node, Node> moveTo(Node otherTime, List<Node> otherStates) {
        Map<Node, Node> replacements = Cone.pairing(states, otherStates);
        replacements.put(time, otherTime);
        return replacements;
    }

    List<Node> derivativesAt(Node otherTime, List<Node> otherStates) {
        return cone.with(graph, moveTo(otherTime, otherStates));
    }

    /**
     * By how much f at another time and state differs from what it would be, had no guard jumped on the way there. If
     * the old branch has no value there, its value here stands in.
     */
    List<Node> jumpTo(Node otherTime, List<Node> otherStates) {
        Map<Node, Node> frozen = moveTo(otherTime, otherStates);
        frozen.putAll(Cone.pairing(guards, guards));
        List<Node> continued = cone.with(graph, frozen);
        List<Node> actual = derivativesAt(otherTime, otherStates);
        List<Node> jumps = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            Node old = continued.get(i);
            Node defined = graph.call(Operation.IF, graph.call(Operation.FINITE, old), old, derivatives.get(i));
            jumps.add(old.equals(actual.get(i)) ? graph.zero : graph.difference(actual.get(i), defined));
        }
        return jumps;
    }
}
