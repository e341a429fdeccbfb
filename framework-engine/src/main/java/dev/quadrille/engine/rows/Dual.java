package dev.quadrille.engine.rows;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Operation;

/** A formula's value with its derivative by one variable. At a kink it is that of one side, and at a jump 0. */
record Dual(double value, double slope) {
    private static final Dual UNUSED = new Dual(0, 0);

    static Dual of(Expression expression, double[] values, int variable) {
        if (expression instanceof Expression.Variable read) {
            return new Dual(values[read.index()], read.index() == variable ? 1 : 0);
        }
        if (expression instanceof Expression.Chain chain) {
            Dual result = of(chain.first(), values, variable);
            for (Expression.Link link : chain.links()) {
                result = apply(link.operation(), result, of(link.operand(), values, variable), UNUSED);
            }
            return result;
        }
        if (expression instanceof Expression.Call call) {
            Dual[] arguments = {UNUSED, UNUSED, UNUSED};
            for (int k = 0; k < call.arguments().size(); k++) {
                arguments[k] = of(call.arguments().get(k), values, variable);
            }
            return apply(call.operation(), arguments[0], arguments[1], arguments[2]);
        }
        return new Dual(expression.evaluate(values), 0);
    }

    private static Dual apply(Operation operation, Dual a, Dual b, Dual c) {
        if (operation == Operation.IF) {
            return a.value != 0 ? b : c;
        }
        double f = operation.apply(a.value, b.value, c.value);
        // An argument that does not move adds nothing, even where its derivative is infinite.
        return new Dual(
                f,
                (a.slope == 0 ? 0 : a.slope * byFirst(operation, a.value, b.value, f))
                        + (b.slope == 0 ? 0 : b.slope * bySecond(operation, a.value, b.value, f)));
    }

    private static double byFirst(Operation operation, double a, double b, double f) {
        return switch (operation) {
            case EQUAL,
                    UNEQUAL,
                    LESS,
                    AT_MOST,
                    GREATER,
                    AT_LEAST,
                    IF,
                    BETWEEN,
                    AND,
                    OR,
                    NOT,
                    SIGN,
                    FLOOR,
                    CEIL,
                    ROUND -> 0;
            case ADD, SUBTRACT, MOD -> 1;
            case NEGATE -> -1;
            case MULTIPLY -> b;
            case DIVIDE -> 1 / b;
            case POWER -> b == 0 ? 0 : b * Math.pow(a, b - 1);
            case SQRT -> 1 / (2 * f);
            case CBRT -> 1 / (3 * f * f);
            case HYPOT -> f == 0 ? 0 : a / f;
            case EXP, EXPM1 -> Math.exp(a);
            case LOG -> 1 / a;
            case LOG1P -> 1 / (1 + a);
            case LOG2 -> 1 / (a * Math.log(2));
            case LOG10 -> 1 / (a * Math.log(10));
            case SIN -> Math.cos(a);
            case COS -> -Math.sin(a);
            case TAN -> 1 + f * f;
            case ASIN -> 1 / Math.sqrt(1 - a * a);
            case ACOS -> -1 / Math.sqrt(1 - a * a);
            case ATAN -> 1 / (1 + a * a);
            case ATAN2 -> b / (a * a + b * b);
            case SINH -> Math.cosh(a);
            case COSH -> Math.sinh(a);
            case TANH -> 1 - f * f;
            case ASINH -> 1 / Math.hypot(a, 1);
            case ACOSH -> 1 / Math.sqrt(a * a - 1);
            case ATANH -> 1 / (1 - a * a);
            case ABS -> Math.signum(a);
            case MIN, MAX -> f == a ? 1 : 0;
        };
    }

    private static double bySecond(Operation operation, double a, double b, double f) {
        return switch (operation) {
            case ADD -> 1;
            case SUBTRACT -> -1;
            case MULTIPLY -> a;
            case DIVIDE -> -f / b;
            case POWER -> f == 0 ? 0 : f * Math.log(a);
            case HYPOT -> f == 0 ? 0 : b / f;
            case ATAN2 -> -a / (a * a + b * b);
            case MOD -> -Math.floor(a / b);
            case MIN, MAX -> f == a ? 0 : 1;
            default -> 0;
        };
    }
}
