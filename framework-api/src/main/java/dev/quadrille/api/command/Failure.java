package dev.quadrille.api.command;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.SolveException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;

/** An exception as a user is told of it. */
public record Failure(ExitStatus status, String message) {
    public static Failure of(Throwable thrown) {
        if (thrown instanceof InputException) {
            return new Failure(ExitStatus.BAD_INPUT, String.valueOf(thrown.getMessage()));
        }
        if (thrown instanceof SolveException
                || thrown instanceof CancellationException
                || thrown instanceof IOException
                || thrown instanceof UncheckedIOException) {
            return new Failure(ExitStatus.FAILED, String.valueOf(thrown.getMessage()));
        }
        return new Failure(
                ExitStatus.FAILED,
                thrown instanceof OutOfMemoryError
                        ? "out of memory; make the study smaller, or allow more, as in QUADRILLE_OPTS=-Xmx32g"
                        : thrown + "\nThis is a fault in Quadrille or a plugin. For its stack trace, set"
                                + " QUADRILLE_OPTS=-Dorg.slf4j.simpleLogger.log.dev.quadrille=debug");
    }
}
