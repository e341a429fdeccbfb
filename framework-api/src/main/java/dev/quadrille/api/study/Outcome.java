package dev.quadrille.api.study;

import java.util.Optional;

/**
 * What came of solving at one point.
 *
 * @param outputs empty if it failed
 * @param failure the message of a failure that the study counts as zero likelihood
 */
public record Outcome(double[] outputs, Optional<String> failure) {
    public static Outcome of(double[] outputs) {
        return new Outcome(outputs, Optional.empty());
    }

    public static Outcome failed(String message) {
        return new Outcome(new double[0], Optional.of(message));
    }
}
