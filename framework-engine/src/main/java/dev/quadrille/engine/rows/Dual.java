package dev.quadrille.engine.rows;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Operation;
import dev.quadrille.numerics.formula.Slopes;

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
        double[] variables = {a.value, b.value, f};
        return new Dual(
                f,
                (a.slope == 0 ? 0 : a.slope * Slopes.of(operation, 0).evaluate(variables))
                        + (b.slope == 0 ? 0 : b.slope * Slopes.of(operation, 1).evaluate(variables)));
    }
}
