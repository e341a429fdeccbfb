package dev.quadrille.numerics.formula;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The partial derivatives of the operations. At a kink they are those of one side, and at a jump 0. */
public final class Slopes {
    private static final Map<Operation, List<Expression>> RULES = rules();

    private Slopes() {}

    /**
     * The derivative by one argument, as an expression in the variables 0 and 1, the first two arguments, and 2, the
     * operation's value. It is the constant 0 for {@code if}, whose derivative is that of the branch taken.
     *
     * @param argument 0 or 1; no operation varies smoothly with a third
     */
    public static Expression of(Operation operation, int argument) {
        return Objects.requireNonNull(RULES.get(operation)).get(argument);
    }

    private static Map<Operation, List<Expression>> rules() {
        Scope scope = new Scope(List.of("a", "b", "f"));
        Map<Operation, List<Expression>> rules = new EnumMap<>(Operation.class);
        for (Operation operation : Operation.values()) {
            rules.put(
                    operation,
                    List.of(
                            scope.parse(byFirst(operation)).expression(),
                            scope.parse(bySecond(operation)).expression()));
        }
        return rules;
    }

    private static String byFirst(Operation operation) {
        return switch (operation) {
            case EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST, IF, BETWEEN, AND, OR, NOT -> "0";
            case SIGN, FLOOR, CEIL, ROUND, FACTORIAL, FINITE -> "0";
            case ADD, SUBTRACT, MOD -> "1";
            case NEGATE -> "-1";
            case MULTIPLY -> "b";
            case DIVIDE -> "1/b";
            case POWER -> "if(b == 0, 0, b * a^(b - 1))";
            case SQRT -> "0.5/f";
            case CBRT -> "1/(3*f*f)";
            case HYPOT -> "if(f == 0, 0, a/f)";
            case EXP -> "f";
            case EXPM1 -> "exp(a)";
            case LOG -> "1/a";
            case LOG1P -> "1/(1 + a)";
            case LOG2 -> "1/(a*log(2))";
            case LOG10 -> "1/(a*log(10))";
            case SIN -> "cos(a)";
            case COS -> "-sin(a)";
            case TAN -> "1 + f*f";
            case ASIN -> "1/sqrt(1 - a*a)";
            case ACOS -> "-1/sqrt(1 - a*a)";
            case ATAN -> "1/(1 + a*a)";
            case ATAN2 -> "b/(a*a + b*b)";
            case SINH -> "cosh(a)";
            case COSH -> "sinh(a)";
            case TANH -> "1 - f*f";
            case ASINH -> "1/hypot(a, 1)";
            case ACOSH -> "1/sqrt(a*a - 1)";
            case ATANH -> "1/(1 - a*a)";
            case ABS -> "sign(a)";
            case MIN, MAX -> "f == a";
        };
    }

    private static String bySecond(Operation operation) {
        return switch (operation) {
            case ADD -> "1";
            case SUBTRACT -> "-1";
            case MULTIPLY -> "a";
            case DIVIDE -> "-f/b";
            case POWER -> "if(f == 0, 0, f*log(a))";
            case HYPOT -> "if(f == 0, 0, b/f)";
            case ATAN2 -> "-a/(a*a + b*b)";
            case MOD -> "-floor(a/b)";
            case MIN, MAX -> "f != a";
            default -> "0";
        };
    }
}
