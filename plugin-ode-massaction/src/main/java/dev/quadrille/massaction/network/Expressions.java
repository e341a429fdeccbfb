package dev.quadrille.massaction.network;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Chain;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Expression.Variable;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.List;

/** Builds expressions whose variables are told apart by name. */
public final class Expressions {
    public static final Expression ZERO = new Constant(0);
    public static final Expression ONE = new Constant(1);

    private Expressions() {}

    public static Variable named(String name) {
        return new Variable(name, 0);
    }

    public static Expression call(Operation operation, Expression... arguments) {
        return Expression.call(operation, List.of(arguments));
    }

    public static Expression times(Expression a, Expression b) {
        return a.equals(ONE) ? b : b.equals(ONE) ? a : call(Operation.MULTIPLY, a, b);
    }

    public static Expression over(Expression a, Expression b) {
        return call(Operation.DIVIDE, a, b);
    }

    /** An operation applied from left to right. It continues a first operand's chain, so that long sums stay flat. */
    static Expression fold(Operation operation, List<Expression> operands) {
        Expression first = operands.getFirst();
        List<Link> links = new ArrayList<>();
        if (first instanceof Chain chain) {
            first = chain.first();
            links.addAll(chain.links());
        }
        for (Expression operand : operands.subList(1, operands.size())) {
            links.add(new Link(operation, operand));
        }
        return Expression.chain(first, links);
    }
}
