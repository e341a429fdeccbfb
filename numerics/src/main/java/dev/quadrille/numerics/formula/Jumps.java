package dev.quadrille.numerics.formula;

import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;

/** Tells from a formula's text whether it may be discontinuous. */
public final class Jumps {
    private static final Set<Operation> JUMPING = EnumSet.of(
            Operation.EQUAL,
            Operation.UNEQUAL,
            Operation.LESS,
            Operation.AT_MOST,
            Operation.GREATER,
            Operation.AT_LEAST,
            Operation.BETWEEN,
            Operation.SIGN,
            Operation.FLOOR,
            Operation.CEIL,
            Operation.ROUND,
            Operation.FACTORIAL,
            Operation.MOD,
            Operation.ATAN2);

    /** How an expression depends on the variables, from the least to the most. */
    private enum Kind {
        CONSTANT,
        CONTINUOUS,
        JUMPING
    }

    private Jumps() {}

    /** Whether a comparison, a rounding or the like acts on one of the variables. */
    public static boolean mayOccur(Formula formula, Collection<String> variables) {
        return kind(formula.expression(), variables) == Kind.JUMPING;
    }

    private static Kind kind(Expression expression, Collection<String> variables) {
        return switch (expression) {
            case Expression.Constant _ -> Kind.CONSTANT;
            case Expression.Variable variable -> variables.contains(variable.name()) ? Kind.CONTINUOUS : Kind.CONSTANT;
            case Expression.Call call -> {
                Kind kind = Kind.CONSTANT;
                for (Expression argument : call.arguments()) {
                    kind = combined(call.operation(), kind, kind(argument, variables));
                }
                yield kind;
            }
            case Expression.Chain chain -> {
                Kind kind = kind(chain.first(), variables);
                for (Expression.Link link : chain.links()) {
                    kind = combined(link.operation(), kind, kind(link.operand(), variables));
                }
                yield kind;
            }
        };
    }

    private static Kind combined(Operation operation, Kind one, Kind other) {
        Kind most = one.compareTo(other) > 0 ? one : other;
        return most != Kind.CONSTANT && JUMPING.contains(operation) ? Kind.JUMPING : most;
    }
}
