package dev.quadrille.massaction.ode.graph;

import dev.quadrille.numerics.formula.Operation;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value in a {@link Graph}. Equal nodes of one graph are the same object, and a node is younger than its arguments. */
public final class Node {
    public enum Kind {
        CONSTANT,
        INPUT,
        /** The arguments a, b, a, b, ..., c stand for c times the sum of the products a b. */
        SUM,
        CALL
    }

    final int id;
    final Kind kind;
    final Operation operation;
    final Node[] arguments;
    final double value;
    private final int traits;
    private final int hash;

    /** The operation counts only in a call, and the value only in a constant. */
    Node(int id, Kind kind, Operation operation, Node[] arguments, double value, int ownTraits) {
        this.id = id;
        this.kind = kind;
        this.operation = operation;
        this.arguments = arguments;
        this.value = value;
        int inherited = ownTraits;
        int mixed = kind == Kind.INPUT
                ? id
                : Double.hashCode(value) + operation.name().hashCode();
        for (Node argument : arguments) {
            inherited |= argument.traits;
            mixed = (mixed + argument.id) * 0x9e3779b1;
        }
        traits = inherited;
        hash = mixed;
    }

    public Kind kind() {
        return kind;
    }

    /** That of a call; {@code ADD} for any other node. */
    public Operation operation() {
        return operation;
    }

    public List<Node> arguments() {
        return Collections.unmodifiableList(Arrays.asList(arguments));
    }

    /** That of a constant; NaN for any other node. */
    public double value() {
        return value;
    }

    public boolean is(double constant) {
        return value == constant;
    }

    /** Whether it depends on an input that has one of these traits, which are bits. */
    public boolean has(int anyOf) {
        return (traits & anyOf) != 0;
    }

    /** Whether it is a sum of one term. */
    public boolean isProduct() {
        return kind == Kind.SUM && arguments.length == 3;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Node other && (id == other.id || (kind != Kind.INPUT && isWrittenAs(other)));
    }

    private boolean isWrittenAs(Node other) {
        boolean same = kind == other.kind
                && operation == other.operation
                && Double.compare(value, other.value) == 0
                && arguments.length == other.arguments.length;
        for (int k = 0; same && k < arguments.length; k++) {
            same = arguments[k].id == other.arguments[k].id;
        }
        return same;
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
