package dev.quadrille.massaction.ode.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/** Some nodes, the roots, with all that they depend on. Nothing here recurses, so a graph may be of any depth. */
public final class Cone {
    private final List<Node> roots;
    private final List<Node> nodes = new ArrayList<>();

    public Cone(List<Node> roots) {
        this.roots = roots;
        Set<Node> seen = new HashSet<>();
        for (Node root : roots) {
            if (seen.add(root)) {
                nodes.add(root);
            }
        }
        for (int next = 0; next < nodes.size(); next++) {
            for (Node argument : nodes.get(next).arguments) {
                if (seen.add(argument)) {
                    nodes.add(argument);
                }
            }
        }
        nodes.sort((a, b) -> a.id - b.id);
    }

    /** Each node after its arguments. */
    public List<Node> nodes() {
        return nodes;
    }

    /** The roots with some nodes replaced. */
    public List<Node> with(Graph graph, Map<Node, Node> replacements) {
        return rewritten((node, arguments) -> {
            Node replacement = replacements.get(node);
            return replacement != null ? replacement : graph.like(node, arguments);
        });
    }

    /** The roots' images under a rule that maps a node, given the images of its arguments. */
    public List<Node> rewritten(BiFunction<Node, Node[], Node> rule) {
        Map<Node, Node> images = new HashMap<>(2 * nodes.size());
        for (Node node : nodes) {
            Node[] arguments = new Node[node.arguments.length];
            for (int k = 0; k < arguments.length; k++) {
                arguments[k] = Objects.requireNonNull(images.get(node.arguments[k]));
            }
            images.put(node, rule.apply(node, arguments));
        }
        List<Node> result = new ArrayList<>();
        for (Node root : roots) {
            result.add(Objects.requireNonNull(images.get(root)));
        }
        return result;
    }

    /** The replacement of each of {@code from} by its counterpart, in a map that may be added to. */
    public static Map<Node, Node> pairing(List<Node> from, List<Node> to) {
        Map<Node, Node> pairs = new HashMap<>();
        for (int k = 0; k < from.size(); k++) {
            pairs.put(from.get(k), to.get(k));
        }
        return pairs;
    }
}
