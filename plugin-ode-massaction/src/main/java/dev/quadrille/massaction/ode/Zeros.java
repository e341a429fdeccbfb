package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds states that stay 0, such as all that lies downstream of a ligand that is not given. */
final class Zeros {
    private Zeros() {}

    /** Removes candidates until each that is left has the derivative 0 while all that are left are 0. */
    static void retainInvariant(Set<Node> candidates, List<Node> states, List<Node> derivatives) {
        Map<Node, List<Node>> users = new HashMap<>();
        Set<Node> zeros = new HashSet<>(candidates);
        for (Node node : new Cone(derivatives).nodes()) {
            for (Node argument : node.arguments()) {
                users.computeIfAbsent(argument, _ -> new ArrayList<>()).add(node);
            }
            if (vanishes(node, zeros)) {
                zeros.add(node);
            }
        }
        Map<Node, Node> rates = Cone.pairing(states, derivatives);
        for (Node state : states) {
            users.computeIfAbsent(rates.get(state), _ -> new ArrayList<>()).add(state);
        }
        Deque<Node> doubtful = new ArrayDeque<>(states);
        while (!doubtful.isEmpty()) {
            Node node = doubtful.pop();
            boolean stays = rates.containsKey(node) ? zeros.contains(rates.get(node)) : vanishes(node, zeros);
            if (!stays && zeros.remove(node)) {
                doubtful.addAll(users.getOrDefault(node, List.of()));
            }
        }
        candidates.retainAll(zeros);
    }

    private static boolean vanishes(Node node, Set<Node> zeros) {
        List<Node> arguments = node.arguments();
        if (node.kind() == Node.Kind.SUM) {
            for (int k = 0; k + 1 < arguments.size(); k += 2) {
                if (!zeros.contains(arguments.get(k)) && !zeros.contains(arguments.get(k + 1))) {
                    return false;
                }
            }
            return true;
        }
        if (node.operation() == Operation.DIVIDE) {
            // By a volume, say. Any other divisor could be 0, and the user should hear of that.
            return zeros.contains(arguments.get(0))
                    && !arguments.get(1).has(Equations.VARYING)
                    && !arguments.get(1).is(0);
        }
        return node.is(0);
    }
}
