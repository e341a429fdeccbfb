package dev.quadrille.api;

/** Bad input. The message is all that a user sees, so it names place, cause and cure; see {@link Origin#error}. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }
}
