package dev.quadrille.numerics.formula;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The variables that formulas may name; one hides a constant of the same name. Threads may share a scope. Its formulas share compiled code, so keep it no longer than them. */
public final class Scope {
    private final Map<String, Expression.Variable> variables = new LinkedHashMap<>();
    private final KernelClasses classes = new KernelClasses();
    private final Map<String, Macro> macros;

    /** A function that is expanded as it is read. */
    @FunctionalInterface
    public interface Macro {
        /**
         * What a call stands for.
         *
         * @throws IllegalArgumentException whose message is the cure, if the arguments do not fit
         */
        Expression expand(List<Expression> arguments);
    }

    public Scope(List<String> names) {
        this(names, Map.of());
    }

    /** A scope with functions of its own, which hide the usual ones of the same names. */
    public Scope(List<String> names, Map<String, Macro> macros) {
        this.macros = Map.copyOf(macros);
        for (String name : names) {
            if (variables.put(name, new Expression.Variable(name, variables.size())) != null) {
                throw new IllegalArgumentException("the variable " + name + " is declared twice");
            }
        }
    }

    /** Whether a formula can spell this: a letter or underscore, then letters, digits and underscores. */
    public static boolean isName(String text) {
        return !text.isEmpty() && Lexer.endOfName(text, 0) == text.length();
    }

    /**
     * Reads a formula, in time proportional to its length.
     *
     * @throws InputException quoting the text, with the position, cause and cure
     */
    public Formula parse(String text) {
        return new Parser(text, variables, macros).formula(classes);
    }

    /**
     * Reads a number or a string of a study.
     *
     * @throws InputException naming the value's file, line and key too
     */
    public Formula read(Value value) {
        if (!(value.content() instanceof Number || value.content() instanceof String)) {
            throw value.mustBe("a number, or a formula in quotes");
        }
        String text = value.content() instanceof String written ? written : Double.toString(value.number());
        Formula formula;
        try {
            formula = parse(text);
        } catch (InputException e) {
            throw value.origin().error("= " + e.getMessage());
        }
        if (formula.expression() instanceof Expression.Constant constant && !Double.isFinite(constant.value())) {
            throw value.mustBe("finite, but it comes to " + constant.value());
        }
        return formula;
    }
}
