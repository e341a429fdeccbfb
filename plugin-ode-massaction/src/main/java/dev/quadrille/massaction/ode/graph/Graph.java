package dev.quadrille.massaction.ode.graph;

import dev.quadrille.massaction.ode.graph.Node.Kind;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes nodes, each distinct one once. It folds constants and drops zero terms, and changes no rounding. One thread
 * uses it at a time.
 */
public final class Graph {
    private static final Node[] NONE = {};

    private final Map<Node, Node> nodes = new HashMap<>();
    private int count;

    public final Node zero = constant(0);
    public final Node one = constant(1);
    public final Node minusOne = constant(-1);

    public Node constant(double value) {
        return shared(Kind.CONSTANT, Operation.ADD, NONE, value);
    }

    /** A new unknown, whose traits pass to all that depends on it. */
    public Node input(int traits) {
        return new Node(count++, Kind.INPUT, Operation.ADD, NONE, Double.NaN, traits);
    }

    public List<Node> inputs(int size, int traits) {
        List<Node> inputs = new ArrayList<>();
        while (inputs.size() < size) {
            inputs.add(input(traits));
        }
        return inputs;
    }

    public Sum sum() {
        return new Sum();
    }

    public Node product(Node a, Node b) {
        return sum().add(a, b).node();
    }

    public Node difference(Node a, Node b) {
        return sum().add(a, one).add(b, minusOne).node();
    }

    public Node call(Operation operation, Node... arguments) {
        Node a = arguments[0];
        Node b = arguments[Math.min(1, arguments.length - 1)];
        Node c = arguments[arguments.length - 1];
        if (a.kind == Kind.CONSTANT && b.kind == Kind.CONSTANT && c.kind == Kind.CONSTANT) {
            return constant(operation.apply(a.value, b.value, c.value));
        }
        Node simpler = switch (operation) {
            case ADD -> sum().add(a, one).add(b, one).node();
            case SUBTRACT -> difference(a, b);
            case MULTIPLY -> product(a, b);
            case NEGATE -> product(a, minusOne);
            case DIVIDE -> b.is(1) ? a : null;
            case POWER -> smallPower(a, b);
            case IF -> a.kind != Kind.CONSTANT ? null : Double.isNaN(a.value) ? a : a.is(0) ? c : b;
            default -> null;
        };
        return simpler != null ? simpler : shared(Kind.CALL, operation, arguments.clone(), Double.NaN);
    }

    private @Nullable Node smallPower(Node base, Node exponent) {
        if (!(exponent.is(2) || exponent.is(3) || exponent.is(4))) {
            return exponent.is(1) ? base : null;
        }
        Node square = product(base, base);
        return exponent.is(2) ? square : product(square, exponent.is(3) ? base : square);
    }

    /** A node like this one, on other arguments. */
    public Node like(Node node, Node[] arguments) {
        if (Arrays.equals(arguments, node.arguments)) {
            return node;
        }
        if (node.kind == Kind.CALL) {
            return call(node.operation, arguments);
        }
        return sum().addPairs(arguments).times(arguments[arguments.length - 1]);
    }

    private Node shared(Kind kind, Operation operation, Node[] arguments, double value) {
        Node fresh = new Node(count++, kind, operation, arguments, value, 0);
        Node known = nodes.putIfAbsent(fresh, fresh);
        return known != null ? known : fresh;
    }

    /** A sum of products in the making. They are added from the left, each with one rounding. */
    public final class Sum {
        private final List<Node> factors = new ArrayList<>();

        public Sum add(Node a, Node b) {
            if (!a.is(0) && !b.is(0)) {
                factors.add(a.id < b.id ? a : b);
                factors.add(a.id < b.id ? b : a);
            }
            return this;
        }

        public Sum add(double a, Node b) {
            return add(constant(a), b);
        }

        /** Adds a node; if that is a sum, term by term, which spares computing it apart. */
        public Sum addTerms(Node node) {
            return node.kind == Kind.SUM && node.arguments[node.arguments.length - 1].is(1)
                    ? addPairs(node.arguments)
                    : add(node, one);
        }

        private Sum addPairs(Node[] pairs) {
            for (int k = 0; k + 1 < pairs.length; k += 2) {
                add(pairs[k], pairs[k + 1]);
            }
            return this;
        }

        public Node node() {
            return times(one);
        }

        public Node times(Node scale) {
            if (factors.isEmpty() || scale.is(0)) {
                return zero;
            }
            if (factors.size() == 2 && (factors.get(0).is(1) || factors.get(1).is(1))) {
                Node only = factors.get(factors.get(0).is(1) ? 1 : 0);
                return scale.is(1) ? only : product(only, scale);
            }
            Node[] arguments = factors.toArray(new Node[factors.size() + 1]);
            arguments[factors.size()] = scale;
            for (Node argument : arguments) {
                if (argument.kind != Kind.CONSTANT) {
                    return shared(Kind.SUM, Operation.ADD, arguments, Double.NaN);
                }
            }
            double total = 0;
            for (int k = 0; k < factors.size(); k += 2) {
                total = Math.fma(arguments[k].value, arguments[k + 1].value, total);
            }
            return constant(total * scale.value);
        }
    }
}
