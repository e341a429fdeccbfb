package dev.quadrille.numerics.formula;

import java.util.List;

/**
 * The tree of a formula. Immutable. Long sums and products are flat {@link Chain}s, so the depth follows the nesting
 * of the text and not its length, and recursion over a tree is safe.
 */
public sealed interface Expression {
    /** Walks the tree; {@link Formula#evaluate} gives the same bits faster. */
    double evaluate(double[] values);

    record Constant(double value) implements Expression {
        @Override
        public double evaluate(double[] values) {
            return value;
        }
    }

    /** The entry {@code index} of the values. */
    record Variable(String name, int index) implements Expression {
        @Override
        public double evaluate(double[] values) {
            return values[index];
        }
    }

    /** An operation on as many arguments as its {@link Operation#arity}. */
    record Call(Operation operation, List<Expression> arguments) implements Expression {
        public Call {
            arguments = List.copyOf(arguments);
            if (arguments.size() != operation.arity()) {
                throw new IllegalArgumentException(operation + " is given " + arguments.size() + " arguments");
            }
        }

        @Override
        public double evaluate(double[] values) {
            double a = arguments.get(0).evaluate(values);
            if (operation == Operation.IF) {
                return Double.isNaN(a) ? a : arguments.get(a != 0 ? 1 : 2).evaluate(values);
            }
            double b = arguments.size() > 1 ? arguments.get(1).evaluate(values) : 0;
            double c = arguments.size() > 2 ? arguments.get(2).evaluate(values) : 0;
            return operation.apply(a, b, c);
        }
    }

    /** Operations of two arguments applied from left to right, as in {@code a - b + c}. */
    record Chain(Expression first, List<Link> links) implements Expression {
        public Chain {
            links = List.copyOf(links);
        }

        @Override
        public double evaluate(double[] values) {
            double result = first.evaluate(values);
            for (int i = 0; i < links.size(); i++) {
                Link link = links.get(i);
                result = link.operation().apply(result, link.operand().evaluate(values), 0);
            }
            return result;
        }
    }

    /** One step of a {@link Chain}: the result so far is the operation's first argument, the operand its second. */
    record Link(Operation operation, Expression operand) {}

    /** A {@link Call}, or its value where all arguments are constant. */
    static Expression call(Operation operation, List<Expression> arguments) {
        Call call = new Call(operation, arguments);
        for (Expression argument : arguments) {
            if (!(argument instanceof Constant)) {
                return call;
            }
        }
        return new Constant(call.evaluate(new double[0]));
    }

    /** A {@link Chain} with its leading constants folded. Nothing is reordered, since that would change roundings. */
    static Expression chain(Expression first, List<Link> links) {
        Expression head = first;
        int folded = 0;
        while (folded < links.size()
                && head instanceof Constant a
                && links.get(folded).operand() instanceof Constant b) {
            head = new Constant(links.get(folded++).operation().apply(a.value(), b.value(), 0));
        }
        return folded == links.size() ? head : new Chain(head, links.subList(folded, links.size()));
    }
}
