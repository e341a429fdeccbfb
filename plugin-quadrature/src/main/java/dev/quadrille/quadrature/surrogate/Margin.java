package dev.quadrille.quadrature.surrogate;

/**
 * A bound on the error that a surrogate causes. Only its chance part is independent of the integrator's error, and adds to it
 * in squares.
 *
 * @param measured the part that an audit has seen
 */
record Margin(double measured, double bound) {
    static Margin ofChance(double bound) {
        return new Margin(0, bound);
    }

    /** The bound once an independent error joins it. */
    double with(double error) {
        return Double.isFinite(bound) ? measured + Math.hypot(bound - measured, error) : bound;
    }

    /** The independent error that would bring it to a tolerance; NaN if there is none. */
    double roomIn(double tolerance) {
        return Math.sqrt((tolerance - bound) * (tolerance + bound - 2 * measured));
    }
}
