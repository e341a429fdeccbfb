package dev.quadrille.massaction.network;

import dev.quadrille.api.Origin;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.Operation;
import dev.quadrille.numerics.formula.Scope.Macro;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of MathML, in terms of the formulas' operations. PEtab's have the same names. */
public final class MathFunctions {
    private static final Map<String, Macro> ALL = all();

    private MathFunctions() {}

    /** The function of a MathML element, or null if there is none. */
    public static @Nullable Macro named(String element) {
        return ALL.get(element);
    }

    /** The functions that a formula in text may use besides the usual ones: those of PEtab and SymPy. */
    static Map<String, Macro> ofText() {
        Map<String, Macro> macros = new HashMap<>(ALL);
        macros.keySet()
                .removeIf(name -> !name.matches("(arc)?(sec|csc|cot)h?|arc.*h|piecewise|ceiling|factorial|xor|root"));
        macros.put("Abs", written("abs(a)"));
        macros.put("Min", folded(Operation.MIN));
        macros.put("Max", folded(Operation.MAX));
        macros.put("log", byCount(written("log(a)"), written("log(a) / log(b)")));
        macros.put("root", written("a^(1/b)"));
        return macros;
    }

    private static Map<String, Macro> all() {
        Map<String, Macro> all = new HashMap<>();
        for (String same : List.of("abs", "exp", "ln", "floor")) {
            all.put(same, written(same + "(a)"));
        }
        Map.of("sin", "csc", "cos", "sec", "tan", "cot", "sinh", "csch", "cosh", "sech", "tanh", "coth")
                .forEach((name, reciprocal) -> {
                    all.put(name, written(name + "(a)"));
                    all.put("arc" + name, written("a" + name + "(a)"));
                    all.put(reciprocal, written("1 / " + name + "(a)"));
                    all.put("arc" + reciprocal, written("a" + name + "(1 / a)"));
                });
        all.put("ceiling", written("ceil(a)"));
        all.put("factorial", direct(Operation.FACTORIAL));
        all.put("quotient", written("sign(a / b) * floor(abs(a / b))"));
        all.put("rem", written("sign(a) * mod(abs(a), abs(b))"));
        all.put("power", direct(Operation.POWER));
        all.put("not", direct(Operation.NOT));
        all.put("neq", direct(Operation.UNEQUAL));
        all.put("implies", written("or(not(a), b)"));
        // The degree or the base comes first. An odd root of a negative number is real.
        all.put("root", byCount(written("sqrt(a)"), MathFunctions::root));
        all.put("log", byCount(written("log10(a)"), written("log10(b) / log10(a)")));
        all.put("minus", byCount(direct(Operation.NEGATE), folded(Operation.SUBTRACT)));
        all.put("divide", arguments -> Expressions.fold(Operation.DIVIDE, counted(arguments, 2)));
        all.put(
                "plus",
                arguments -> arguments.isEmpty() ? Expressions.ZERO : Expressions.fold(Operation.ADD, arguments));
        all.put(
                "times",
                arguments -> arguments.isEmpty() ? Expressions.ONE : Expressions.fold(Operation.MULTIPLY, arguments));
        all.put("min", folded(Operation.MIN));
        all.put("max", folded(Operation.MAX));
        all.put("and", logical(Operation.AND, Expressions.ONE));
        all.put("or", logical(Operation.OR, Expressions.ZERO));
        all.put(
                "xor",
                arguments -> logical(Operation.UNEQUAL, Expressions.ZERO)
                        .expand(arguments.stream()
                                .map(one -> Expressions.call(Operation.UNEQUAL, one, Expressions.ZERO))
                                .toList()));
        all.put("eq", related(Operation.EQUAL));
        all.put("lt", related(Operation.LESS));
        all.put("leq", related(Operation.AT_MOST));
        all.put("gt", related(Operation.GREATER));
        all.put("geq", related(Operation.AT_LEAST));
        all.put("piecewise", MathFunctions::piecewise);
        return Map.copyOf(all);
    }

    /** A formula in a and, if it has two arguments, b. */
    private static Macro written(String text) {
        return arguments -> {
            Formula formula = Formula.parse(text, List.of("a", "b"));
            counted(arguments, formula.used().size());
            return new Substitution(Origin.inCode(text), name -> arguments.get(name.equals("a") ? 0 : 1))
                    .apply(formula.expression());
        };
    }

    private static Macro direct(Operation operation) {
        return arguments -> Expression.call(operation, counted(arguments, operation.arity()));
    }

    private static Macro byCount(Macro ofOne, Macro ofTwo) {
        return arguments -> {
            require(arguments.size() == 1 || arguments.size() == 2, "1 or 2 arguments");
            return (arguments.size() == 1 ? ofOne : ofTwo).expand(arguments);
        };
    }

    private static Macro folded(Operation operation) {
        return arguments -> {
            require(!arguments.isEmpty(), "1 or more arguments");
            return Expressions.fold(operation, arguments);
        };
    }

    private static Macro logical(Operation operation, Expression neutral) {
        return arguments -> Expressions.fold(
                operation,
                arguments.size() > 1
                        ? arguments
                        : Stream.concat(Stream.of(neutral), arguments.stream()).toList());
    }

    /** A relation that holds between all neighbours. */
    private static Macro related(Operation relation) {
        return arguments -> {
            require(arguments.size() > 1, "2 or more arguments");
            return Expressions.fold(
                    Operation.AND,
                    IntStream.range(1, arguments.size())
                            .mapToObj(i -> Expressions.call(relation, arguments.get(i - 1), arguments.get(i)))
                            .toList());
        };
    }

    private static Expression root(List<Expression> arguments) {
        double degree = arguments.get(0) instanceof Constant constant ? constant.value() : Double.NaN;
        if (degree == 2 || degree == 3) {
            return Expressions.call(degree == 2 ? Operation.SQRT : Operation.CBRT, arguments.get(1));
        }
        return written(degree % 2 == 1 ? "sign(b) * abs(b)^(1/a)" : "b^(1/a)").expand(arguments);
    }

    /** Pairs of a value and its condition, then perhaps the value otherwise. */
    private static Expression piecewise(List<Expression> arguments) {
        int count = arguments.size();
        require(count <= Substitution.MOST_NESTING, "at most " + Substitution.MOST_NESTING / 2 + " pieces");
        Expression result = count % 2 == 1 ? arguments.get(count - 1) : new Constant(Double.NaN);
        for (int i = count / 2 - 1; i >= 0; i--) {
            result = Expressions.call(Operation.IF, arguments.get(2 * i + 1), arguments.get(2 * i), result);
        }
        return result;
    }

    private static List<Expression> counted(List<Expression> arguments, int count) {
        require(arguments.size() == count, count + (count == 1 ? " argument" : " arguments"));
        return arguments;
    }

    private static void require(boolean fits, String arguments) {
        if (!fits) {
            throw new IllegalArgumentException("it takes " + arguments);
        }
    }
}
