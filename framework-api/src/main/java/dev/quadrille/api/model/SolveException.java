package dev.quadrille.api.model;

/** A solve has failed. The run stops, and its message gains the point. */
public final class SolveException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SolveException(String reason) {
        super(reason);
    }

    public SolveException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
