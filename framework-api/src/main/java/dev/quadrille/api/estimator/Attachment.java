package dev.quadrille.api.estimator;

import java.io.IOException;
import java.io.OutputStream;

/**
 * A file of an estimator's own for the result folder, such as a saved surrogate. It appears whole, and like every file of
 * a result it goes when that result is overwritten.
 *
 * @param fileName of letters, digits, hyphens and underscores, with a suffix
 */
public record Attachment(String fileName, Content content) {
    /** Called after the run has ended, and only if the result is written to a folder. */
    @FunctionalInterface
    public interface Content {
        void write(OutputStream out) throws IOException;
    }

    public Attachment {
        if (!fileName.matches("[\\w-]+(\\.\\w+)+")) {
            throw new IllegalArgumentException(fileName + " is not a plain file name with a suffix");
        }
    }
}
