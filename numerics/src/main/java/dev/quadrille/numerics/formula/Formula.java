package dev.quadrille.numerics.formula;

import dev.quadrille.api.InputException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A function of named variables, read from text. Threads may share it.
 *
 * <p>A formula starts by walking its tree and is compiled once it has done enough work to repay that. Both ways give
 * the same bits.
 */
public final class Formula {
    /** Loading the compiler pays once about this many characters of text have been evaluated. */
    private static final int WORK_BEFORE_COMPILING = 1_000_000;
    /** Compiling pays only for code that runs often enough for the JIT to take it up. */
    private static final int LEAST_WALKS = 500;

    private final String text;
    private final Expression expression;
    private final Set<String> used;
    private final KernelClasses classes;
    // Both race harmlessly: a lost count delays compiling, and a kernel has only final fields.
    private int walks;
    private @Nullable Kernel kernel;

    Formula(String text, Expression expression, Set<String> used, KernelClasses classes) {
        this.text = text;
        this.expression = expression;
        this.used = Set.copyOf(used);
        this.classes = classes;
        classes.countFormula();
    }

    /**
     * Reads one formula. For many in the same variables, share a {@link Scope}.
     *
     * @throws InputException quoting the text, with the position, cause and cure
     */
    public static Formula parse(String text, List<String> variables) {
        return new Scope(variables).parse(text);
    }

    /**
     * The value, which may be NaN or infinite. Given an array, this allocates nothing.
     *
     * @param values one for each variable, in the order they were declared
     */
    public double evaluate(double... values) {
        Kernel compiled = kernel;
        return compiled != null ? compiled.evaluate(values, 0) : walk(values);
    }

    private double walk(double[] values) {
        if (++walks >= LEAST_WALKS && (classes.crowded() || (long) walks * text.length() >= WORK_BEFORE_COMPILING)) {
            compile();
        }
        return expression.evaluate(values);
    }

    private synchronized void compile() {
        if (kernel == null) {
            kernel = KernelCompiler.compile(expression, classes, classes.crowded());
        }
    }

    /** Whether the text names this variable. */
    public boolean uses(String variable) {
        return used.contains(variable);
    }

    /** The variables that the text names, in no order. */
    public Set<String> used() {
        return used;
    }

    public Expression expression() {
        return expression;
    }

    /** The text as it was written. */
    @Override
    public String toString() {
        return text;
    }
}
