package dev.quadrille.massaction.ode;

import java.util.OptionalDouble;

/**
 * How well to integrate.
 *
 * @param relative the error aimed at in each state, relative to its size
 * @param absolute an error in a state that counts as none; if empty, it follows from the sizes that the states reach
 * @param mostSteps in one integration, beyond which it fails
 */
public record Tolerances(double relative, OptionalDouble absolute, int mostSteps) {
    public static final int MOST_STEPS = 1_000_000;

    /** The defaults for an estimator's tolerance, or for a single solve if that is empty. */
    public static Tolerances following(OptionalDouble estimator) {
        double relative = estimator.isPresent() ? Math.clamp(1e-5 * estimator.getAsDouble(), 1e-12, 1e-6) : 1e-9;
        return new Tolerances(relative, OptionalDouble.empty(), MOST_STEPS);
    }

    /** The absolute tolerance, if none is given, as a part of a state's largest size. It is never below rounding. */
    double fractionOfSize() {

        return Math.max(1e-15, relative * Math.sqrt(relative) / 10);
    }
}
