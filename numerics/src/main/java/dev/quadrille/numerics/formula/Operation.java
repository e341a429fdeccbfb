package dev.quadrille.numerics.formula;

import java.util.List;

/**
 * The operators and functions of a formula. A truth is 1 or 0, and any number but 0 counts as true. An argument that
 * is NaN gives NaN, except in the branch that {@code if} does not take.
 */
public enum Operation {
    ADD(2),
    SUBTRACT(2),
    MULTIPLY(2),
    DIVIDE(2),
    NEGATE(1),
    EQUAL(2, Functions.class, "equal"),
    UNEQUAL(2, Functions.class, "unequal"),
    LESS(2, Functions.class, "less"),
    AT_MOST(2, Functions.class, "atMost"),
    GREATER(2, Functions.class, "greater"),
    AT_LEAST(2, Functions.class, "atLeast"),
    IF(3, "if"),
    BETWEEN(3, Functions.class, "between", "between"),
    AND(2, Functions.class, "and", "and"),
    OR(2, Functions.class, "or", "or"),
    NOT(1, Functions.class, "not", "not"),
    /** 1 for a finite number, and 0 for any other, NaN included. No formula can name it. */
    FINITE(1, Functions.class, "finite"),
    POWER(2, Functions.class, "power", "pow"),
    SQRT(1, Math.class, "sqrt", "sqrt"),
    CBRT(1, Math.class, "cbrt", "cbrt"),
    HYPOT(2, Functions.class, "hypot", "hypot"),
    EXP(1, Math.class, "exp", "exp"),
    EXPM1(1, Math.class, "expm1", "expm1"),
    LOG(1, Math.class, "log", "log", "ln"),
    LOG1P(1, Math.class, "log1p", "log1p"),
    LOG2(1, Functions.class, "log2", "log2"),
    LOG10(1, Math.class, "log10", "log10"),
    SIN(1, Math.class, "sin", "sin"),
    COS(1, Math.class, "cos", "cos"),
    TAN(1, Math.class, "tan", "tan"),
    ASIN(1, Math.class, "asin", "asin", "arcsin"),
    ACOS(1, Math.class, "acos", "acos", "arccos"),
    ATAN(1, Math.class, "atan", "atan", "arctan"),
    ATAN2(2, Math.class, "atan2", "atan2"),
    SINH(1, Math.class, "sinh", "sinh"),
    COSH(1, Math.class, "cosh", "cosh"),
    TANH(1, Math.class, "tanh", "tanh"),
    ASINH(1, Functions.class, "asinh", "asinh"),
    ACOSH(1, Functions.class, "acosh", "acosh"),
    ATANH(1, Functions.class, "atanh", "atanh"),
    ABS(1, Math.class, "abs", "abs"),
    SIGN(1, Math.class, "signum", "sign"),
    FLOOR(1, Math.class, "floor", "floor"),
    CEIL(1, Math.class, "ceil", "ceil"),
    ROUND(1, Functions.class, "round", "round"),
    FACTORIAL(1, Functions.class, "factorial", "factorial"),
    MOD(2, Functions.class, "mod", "mod"),
    MIN(2, Math.class, "min", "min"),
    MAX(2, Math.class, "max", "max");

    private final int arity;
    final Class<?> owner;
    final String method;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    final List<String> names;

    /** An operation that compiles to instructions. */
    Operation(int arity, String... names) {
        this(arity, Void.class, "", names);
    }

    /** An operation that compiles to a call of a static method. */
    Operation(int arity, Class<?> owner, String method, String... names) {
        this.arity = arity;
        this.owner = owner;
        this.method = method;
        this.names = List.of(names);
    }

    public int arity() {
        return arity;
    }

    /** Whether a formula may give it more arguments, which are taken from left to right. */
    boolean folds() {
        return this == MIN || this == MAX || this == AND || this == OR || this == HYPOT;
    }

    /** The value; arguments beyond the arity are ignored. */
    public double apply(double a, double b, double c) {
        // Small enough to be inlined into the walk of a tree.
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            default -> applyFunction(a, b, c);
        };
    }

    private double applyFunction(double a, double b, double c) {
        return switch (this) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE -> apply(a, b, c);
            case NEGATE -> -a;
            case EQUAL -> Functions.equal(a, b);
            case UNEQUAL -> Functions.unequal(a, b);
            case LESS -> Functions.less(a, b);
            case AT_MOST -> Functions.atMost(a, b);
            case GREATER -> Functions.greater(a, b);
            case AT_LEAST -> Functions.atLeast(a, b);
            case IF -> Double.isNaN(a) ? a : a != 0 ? b : c;
            case BETWEEN -> Functions.between(a, b, c);
            case AND -> Functions.and(a, b);
            case OR -> Functions.or(a, b);
            case NOT -> Functions.not(a);
            case FINITE -> Functions.finite(a);
            case POWER -> Functions.power(a, b);
            case SQRT -> Math.sqrt(a);
            case CBRT -> Math.cbrt(a);
            case HYPOT -> Functions.hypot(a, b);
            case EXP -> Math.exp(a);
            case EXPM1 -> Math.expm1(a);
            case LOG -> Math.log(a);
            case LOG1P -> Math.log1p(a);
            case LOG2 -> Functions.log2(a);
            case LOG10 -> Math.log10(a);
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            case TAN -> Math.tan(a);
            case ASIN -> Math.asin(a);
            case ACOS -> Math.acos(a);
            case ATAN -> Math.atan(a);
            case ATAN2 -> Math.atan2(a, b);
            case SINH -> Math.sinh(a);
            case COSH -> Math.cosh(a);
            case TANH -> Math.tanh(a);
            case ASINH -> Functions.asinh(a);
            case ACOSH -> Functions.acosh(a);
            case ATANH -> Functions.atanh(a);
            case ABS -> Math.abs(a);
            case SIGN -> Math.signum(a);
            case FLOOR -> Math.floor(a);
            case CEIL -> Math.ceil(a);
            case ROUND -> Functions.round(a);
            case FACTORIAL -> Functions.factorial(a);
            case MOD -> Functions.mod(a, b);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
        };
    }
}
