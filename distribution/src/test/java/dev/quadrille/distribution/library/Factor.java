package dev.quadrille.distribution.library;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** A number that differs from one build of a lab's jar to the next. It is read when the class is first used. */
public final class Factor {
    public static final double VALUE = read();

    private Factor() {}

    private static double read() {
        try (InputStream in = Factor.class.getResourceAsStream("factor.txt")) {
            return Double.parseDouble(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
