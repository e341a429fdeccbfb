package dev.quadrille.massaction.ode.graph;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Operation;
import java.util.IdentityHashMap;
import java.util.function.Function;

/** Turns expressions into nodes that round as the expressions do. A subtree met again is not walked again. */
public final class Translator {
    private final Graph graph;
    private final Function<Expression.Variable, Node> variables;
    private final IdentityHashMap<Expression, Node> known = new IdentityHashMap<>();

    public Translator(Graph graph, Function<Expression.Variable, Node> variables) {
        this.graph = graph;
        this.variables = variables;
    }

    public Node node(Expression expression) {
        if (expression instanceof Expression.Variable variable) {
            return variables.apply(variable);
        }
        if (expression instanceof Expression.Constant constant) {
            return graph.constant(constant.value());
        }
        Node node = known.get(expression);
        if (node == null) {
            node = expression instanceof Expression.Call call ? call(call) : chain((Expression.Chain) expression);
            known.put(expression, node);
        }
        return node;
    }

    private Node call(Expression.Call call) {
        Node[] arguments = new Node[call.arguments().size()];
        for (int k = 0; k < arguments.length; k++) {
            arguments[k] = node(call.arguments().get(k));
        }
        return graph.call(call.operation(), arguments);
    }

    private Node chain(Expression.Chain chain) {
        Graph.Sum sum = graph.sum().add(node(chain.first()), graph.one);
        for (Expression.Link link : chain.links()) {
            Node operand = node(link.operand());
            if (link.operation() == Operation.ADD || link.operation() == Operation.SUBTRACT) {
                sum.add(operand, link.operation() == Operation.ADD ? graph.one : graph.minusOne);
            } else {
                sum = graph.sum().add(graph.call(link.operation(), sum.node(), operand), graph.one);
            }
        }
        return sum.node();
    }
}
