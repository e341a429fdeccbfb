package dev.quadrille.massaction.network;

import dev.quadrille.api.Origin;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Call;
import dev.quadrille.numerics.formula.Expression.Chain;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Expression.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** Replaces variables and folds constants. A subtree that is shared stays shared, and is visited once. */
final class Substitution {
    /** Counted through the replacements too, where they use this substitution again. */
    static final int MOST_NESTING = 1000;

    private final Origin origin;
    private final Function<String, Expression> replacement;
    private final IdentityHashMap<Expression, Expression> done = new IdentityHashMap<>();
    private int nesting;

    Substitution(Origin origin, Function<String, Expression> replacement) {
        this.origin = origin;
        this.replacement = replacement;
    }

    Expression apply(Expression expression) {
        Expression result = done.get(expression);
        if (result == null) {
            if (++nesting > MOST_NESTING) {
                throw origin.error("has formulas that nest more than " + MOST_NESTING
                        + " deep, counting those that they name; flatten them");
            }
            result = rebuilt(expression);
            nesting--;
            done.put(expression, result);
        }
        return result;
    }

    private Expression rebuilt(Expression expression) {
        if (expression instanceof Variable variable) {
            return replacement.apply(variable.name());
        }
        if (expression instanceof Call call) {
            List<Expression> arguments = new ArrayList<>();
            for (Expression argument : call.arguments()) {
                arguments.add(apply(argument));
            }
            return Expression.call(call.operation(), arguments);
        }
        if (expression instanceof Chain chain) {
            List<Link> links = new ArrayList<>();
            for (Link link : chain.links()) {
                links.add(new Link(link.operation(), apply(link.operand())));
            }
            return Expression.chain(apply(chain.first()), links);
        }
        return expression;
    }
}
