package dev.quadrille.forward.formula;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Operation;
import java.util.List;

/**
 * A computed value with a first-order bound on its rounding error (a running error analysis; Higham, 2002).
 *
 * @param varies whether it depends on a parameter. What does not is part of the model as given, and has no error.
 */
record Rounded(double value, double error, boolean varies) {
    private static final Rounded UNUSED = new Rounded(0, 0, false);

    static Rounded of(Expression expression, Probe probe, double[] point) {
        if (expression instanceof Expression.Variable variable) {
            int index = variable.index();
            boolean varies = index < point.length;
            return new Rounded(varies ? point[index] : probe.coordinate(index), 0, varies);
        }
        if (expression instanceof Expression.Chain chain) {
            Rounded result = of(chain.first(), probe, point);
            for (Expression.Link link : chain.links()) {
                result = apply(link.operation(), result, of(link.operand(), probe, point), UNUSED);
            }
            return result;
        }
        if (expression instanceof Expression.Call call) {
            List<Expression> arguments = call.arguments();
            return apply(
                    call.operation(),
                    of(arguments.get(0), probe, point),
                    arguments.size() > 1 ? of(arguments.get(1), probe, point) : UNUSED,
                    arguments.size() > 2 ? of(arguments.get(2), probe, point) : UNUSED);
        }
        return new Rounded(expression.evaluate(point), 0, false);
    }

    private static Rounded apply(Operation operation, Rounded a, Rounded b, Rounded c) {
        double value = operation.apply(a.value, b.value, c.value);
        if (!(a.varies || b.varies || c.varies)) {
            return new Rounded(value, 0, false);
        }
        double rounding = Math.ulp(value);
        double error = switch (operation) {
            case EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST, BETWEEN, AND, OR, NOT, SIGN, FLOOR, CEIL, ROUND -> 0;
            case IF -> a.value != 0 ? b.error : c.error;
            case NEGATE, ABS -> a.error;
            case MIN, MAX -> value == a.value ? a.error : b.error;
            case ADD, SUBTRACT -> a.error + b.error + rounding;
            case MULTIPLY -> a.error * Math.abs(b.value) + b.error * Math.abs(a.value) + rounding;
            default -> shift(operation, a, b, a.error, 0, value) + shift(operation, a, b, 0, b.error, value) + rounding;
        };
        return new Rounded(value, error, true);
    }

    /** How far a result moves with its arguments, to the side on which it meets no jump or edge of its domain. */
    private static double shift(Operation operation, Rounded a, Rounded b, double da, double db, double value) {
        if (da == 0 && db == 0) {
            return 0;
        }
        double up = Math.abs(operation.apply(a.value + da, b.value + db, 0) - value);
        double down = Math.abs(operation.apply(a.value - da, b.value - db, 0) - value);
        return up < down || Double.isNaN(down) ? up : down;
    }
}
