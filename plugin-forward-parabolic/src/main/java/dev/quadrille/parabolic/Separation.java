package dev.quadrille.parabolic;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Call;
import dev.quadrille.numerics.formula.Expression.Chain;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Expression.Variable;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;

/** Reads a sum of products g(t) h(x) off the structure of a formula in t and x, without visiting every pair. */
final class Separation {
    private static final int MOST_PRODUCTS = 24;
    private static final int T = 0;
    private static final int X = 1;

    private final double[] times;
    private final double[] places;

    private Separation(double[] times, double[] places) {
        this.times = times;
        this.places = places;
    }

    /** The formula at the given times and places, if it is written as a short sum of finite products. */
    static Optional<List<Product>> of(Expression formula, double[] times, double[] places) {
        return new Separation(times, places)
                .split(formula)
                .filter(sum -> sum.stream().allMatch(product -> Double.isFinite(product.size())));
    }

    private Optional<List<Product>> split(Expression expression) {
        if (!uses(expression, T)) {
            return Optional.of(List.of(new Product(ones(times), sample(expression, X, places))));
        }
        if (!uses(expression, X)) {
            return Optional.of(List.of(new Product(sample(expression, T, times), ones(places))));
        }
        if (expression instanceof Chain chain) {
            Optional<List<Product>> result = split(chain.first());
            for (Link link : chain.links()) {
                result = result.flatMap(a -> split(link.operand()).flatMap(b -> combine(link.operation(), a, b)));
            }
            return result;
        }
        Call call = (Call) expression;
        List<Expression> arguments = call.arguments();
        return switch (call.operation()) {
            case NEGATE -> split(arguments.get(0)).map(Separation::negated);
            case IF -> splitChoice(arguments.get(0), arguments.get(1), arguments.get(2));
            default -> Optional.empty();
        };
    }

    private Optional<List<Product>> splitChoice(Expression condition, Expression yes, Expression no) {
        if (uses(condition, T) && uses(condition, X)) {
            return Optional.empty();
        }
        Link otherwise = new Link(Operation.ADD, masked(condition, 0, no));
        return split(new Chain(masked(condition, 1, yes), List.of(otherwise)));
    }

    /** if(condition, whenTrue, 1 - whenTrue) * value. */
    private static Expression masked(Expression condition, double whenTrue, Expression value) {
        Call mask = new Call(Operation.IF, List.of(condition, new Constant(whenTrue), new Constant(1 - whenTrue)));
        return new Chain(mask, List.of(new Link(Operation.MULTIPLY, value)));
    }

    private static Optional<List<Product>> combine(Operation operation, List<Product> a, List<Product> b) {
        List<Product> sum = new ArrayList<>();
        if (operation == Operation.ADD || operation == Operation.SUBTRACT) {
            sum.addAll(a);
            (operation == Operation.ADD ? b : negated(b)).forEach(product -> add(sum, product));
        } else if ((operation == Operation.MULTIPLY && a.size() * b.size() <= MOST_PRODUCTS)
                || (operation == Operation.DIVIDE && b.size() == 1)) {
            DoubleBinaryOperator by = (u, v) -> operation.apply(u, v, 0);
            for (Product p : a) {
                for (Product q : b) {
                    add(sum, new Product(zip(p.time(), q.time(), by), zip(p.space(), q.space(), by)));
                }
            }
        } else {
            return Optional.empty();
        }
        return sum.size() <= MOST_PRODUCTS ? Optional.of(sum) : Optional.empty();
    }

    /** Adds a product, joining it to one that shares a factor. */
    private static void add(List<Product> sum, Product product) {
        for (int k = 0; k < sum.size(); k++) {
            Product other = sum.get(k);
            if (Arrays.equals(other.time(), product.time())) {
                sum.set(k, new Product(other.time(), zip(other.space(), product.space(), Double::sum)));
                return;
            }
            if (Arrays.equals(other.space(), product.space())) {
                sum.set(k, new Product(zip(other.time(), product.time(), Double::sum), other.space()));
                return;
            }
        }
        sum.add(product);
    }

    private static List<Product> negated(List<Product> sum) {
        return sum.stream()
                .map(product -> new Product(product.time(), Product.scaled(product.space(), -1)))
                .toList();
    }

    private static boolean uses(Expression expression, int variable) {
        if (expression instanceof Chain chain) {
            return uses(chain.first(), variable)
                    || chain.links().stream().anyMatch(link -> uses(link.operand(), variable));
        }
        if (expression instanceof Call call) {
            return call.arguments().stream().anyMatch(argument -> uses(argument, variable));
        }
        return expression instanceof Variable named && named.index() == variable;
    }

    private static double[] sample(Expression expression, int variable, double[] at) {
        double[] arguments = new double[2];
        double[] values = new double[at.length];
        for (int i = 0; i < at.length; i++) {
            arguments[variable] = at[i];
            values[i] = expression.evaluate(arguments);
        }
        return values;
    }

    private static double[] ones(double[] like) {
        double[] ones = new double[like.length];
        Arrays.fill(ones, 1);
        return ones;
    }

    private static double[] zip(double[] a, double[] b, DoubleBinaryOperator operator) {
        double[] result = new double[a.length];
        for (int i = 0; i < a.length; i++) {
            result[i] = operator.applyAsDouble(a[i], b[i]);
        }
        return result;
    }
}
