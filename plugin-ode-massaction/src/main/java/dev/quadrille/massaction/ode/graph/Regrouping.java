package dev.quadrille.massaction.ode.graph;

import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Rewrites sums of products for fewer operations: a product's fixed factors are gathered, and a product used once is
 * fused into its sum. A flux used twice stays one number, so that what leaves one state is what enters another.
 */
public final class Regrouping {
    /** A fixed number times factors that vary. */
    private record Monomial(Node fixed, List<Node> factors) {}

    private final Graph graph;
    private final int varying;
    private final Map<Node, Integer> uses = new HashMap<>();
    private final Map<Node, Monomial> monomials = new HashMap<>();
    /** The sums that only one node uses, which may therefore take its factor as their scale. */
    private final Set<Node> unshared = new HashSet<>();

    private Regrouping(Graph graph, int varying) {
        this.graph = graph;
        this.varying = varying;
    }

    /**
     * Equivalent roots, up to rounding.
     *
     * @param varying the traits of the inputs that are not fixed
     * @param kept the nodes whose roundings must stay, with those of all that they depend on
     */
    public static List<Node> of(Graph graph, List<Node> roots, int varying, Predicate<Node> kept) {
        Regrouping regrouping = new Regrouping(graph, varying);
        Cone cone = new Cone(roots);
        roots.forEach(regrouping::countUse);
        for (Node node : cone.nodes()) {
            node.arguments().forEach(regrouping::countUse);
        }
        return cone.rewritten((node, arguments) ->
                node.has(varying) && !kept.test(node) ? regrouping.rewrite(node, arguments) : node);
    }

    private void countUse(Node node) {
        uses.merge(node, 1, Integer::sum);
    }

    private Node rewrite(Node node, Node[] images) {
        Node[] arguments = node.arguments;
        boolean once = uses.getOrDefault(node, 0) == 1;
        boolean scaled = node.operation == Operation.DIVIDE && !arguments[1].has(varying);
        if (scaled || (node.isProduct() && images[2].is(1))) {
            Node second = scaled ? graph.call(Operation.DIVIDE, graph.one, images[1]) : images[1];
            Monomial product = product(monomial(arguments[0], images[0]), monomial(arguments[1], second));
            // An amount over its volume is no flux, and costs nothing to repeat.
            if (once || (scaled && arguments[0].kind == Node.Kind.INPUT)) {
                monomials.put(node, product);
            }
            return node(product);
        }
        if (node.kind != Node.Kind.SUM) {
            return graph.like(node, images);
        }
        Graph.Sum sum = graph.sum();
        for (int k = 0; k + 1 < arguments.length; k += 2) {
            Monomial term = product(monomial(arguments[k], images[k]), monomial(arguments[k + 1], images[k + 1]));
            int last = term.factors.size() - 1;
            if (last < 0) {
                sum.add(term.fixed, graph.one);
            } else {
                sum.add(node(new Monomial(term.fixed, term.factors.subList(0, last))), term.factors.get(last));
            }
        }
        Node image = sum.times(images[images.length - 1]);
        if (once) {
            unshared.add(image);
        }
        return image;
    }

    private Monomial monomial(Node node, Node image) {
        Monomial known = monomials.get(node);
        if (known != null) {
            return known;
        }
        return image.has(varying) ? new Monomial(graph.one, List.of(image)) : new Monomial(image, List.of());
    }

    private Monomial product(Monomial a, Monomial b) {
        List<Node> factors = new ArrayList<>(a.factors);
        factors.addAll(b.factors);
        return new Monomial(graph.product(a.fixed, b.fixed), factors);
    }

    private Node node(Monomial monomial) {
        if (monomial.factors.size() == 1 && unshared.contains(monomial.factors.getFirst())) {
            return graph.sum().addTerms(monomial.factors.getFirst()).times(monomial.fixed);
        }
        Node product = monomial.fixed;
        for (Node factor : monomial.factors) {
            product = graph.product(product, factor);
        }
        return product;
    }
}
