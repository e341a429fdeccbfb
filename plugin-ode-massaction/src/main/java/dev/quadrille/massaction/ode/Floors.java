package dev.quadrille.massaction.ode;

import java.util.OptionalDouble;

/**
 * The absolute tolerances of one integration. Unless one is given, each is a tiny part of the largest size that its
 * state has had so far, so that the states' units do not matter. A state that starts at rest at zero may grow like a
 * high power of time, which no step follows to a relative error; it borrows its size from the smallest other state.
 */
final class Floors {
    /** A derivative this many times its noise is not an accident of rounding. */
    private static final double SIGNIFICANT = 1e4;
    /** Keeps the error of a state that stays 0 from being 0 / 0. */
    private static final double LEAST = 1e-290;

    final double[] values;

    private final Tolerances tolerances;
    private final double fraction;
    private final double[] sizes;
    private final double[] peaks;
    private final boolean[] resting;
    private double borrowed;

    /** The sizes are those of the states at the start, or of their past if they come from an earlier integration. */
    Floors(Tolerances tolerances, double[] sizes) {
        this.tolerances = tolerances;
        this.sizes = sizes;
        fraction = tolerances.absolute().isPresent() ? 0 : tolerances.fractionOfSize();
        resting = new boolean[sizes.length];
        peaks = new double[sizes.length];
        values = new double[sizes.length];
    }

    /** Sets the floors for the start of an attempt, in which no state borrows more than {@code most}. */
    void begin(Balance.View start, double most) {
        System.arraycopy(sizes, 0, peaks, 0, sizes.length);
        borrowed = Double.POSITIVE_INFINITY;
        for (double size : sizes) {
            borrowed = size > 0 ? Math.min(borrowed, size) : borrowed;
        }
        borrowed = Math.min(most, Double.isFinite(borrowed) ? borrowed : 1);
        for (int i = 0; i < sizes.length; i++) {
            resting[i] = sizes[i] == 0 && Math.abs(start.derivatives()[i]) <= SIGNIFICANT * start.noise()[i];
            values[i] = Math.max(LEAST, tolerances.absolute().orElse(fraction * (resting[i] ? borrowed : sizes[i])));
        }
    }

    /** Takes note of a state's new value, and returns its floor. */
    double update(int state, double value) {
        double size = Math.abs(value);
        if (size > peaks[state]) {
            peaks[state] = size;
            double floor = fraction * size;
            if (floor > values[state]) {
                values[state] = floor;
            }
        }
        return values[state];
    }

    /** A state's largest size so far, or 0 if that could be mere error. */
    double sizeReached(int state) {
        return peaks[state] > values[state] ? peaks[state] : 0;
    }

    /**
     * A size to borrow in a second attempt, if the first was too large for the states that are read.
     *
     * @param groups the states that each output reads
     */
    OptionalDouble betterSize(int[][] groups) {
        double least = Double.POSITIVE_INFINITY;
        for (int[] group : groups) {
            double largest = 0;
            boolean borrows = false;
            for (int state : group) {
                largest = Math.max(largest, peaks[state]);
                borrows |= resting[state];
            }
            least = borrows && largest > 0 ? Math.min(least, largest) : least;
        }
        boolean coarse = fraction * borrowed > Math.max(LEAST, tolerances.relative() * least);
        return coarse ? OptionalDouble.of(least) : OptionalDouble.empty();
    }
}
