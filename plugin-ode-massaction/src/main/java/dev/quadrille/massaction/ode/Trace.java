package dev.quadrille.massaction.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The steps that an integration took, kept for its derivatives. */
final class Trace {
    /**
     * An accepted step or, if its size is 0, the passage of a switch in time.
     *
     * @param read how many of the schedule's times had been read before it
     */
    record Entry(double start, double end, double size, double[] before, int read) {}

    final List<Entry> entries = new ArrayList<>();

    /** The ends of another integration's steps. */
    private final double[] guide;

    Trace() {
        guide = new double[0];
    }

    /** For an integration whose steps are nowhere much longer than another's, and which settles no sooner. */
    Trace(Trace other) {
        guide = other.entries.stream().mapToDouble(Entry::end).distinct().toArray();
    }

    double longestStepFrom(double time) {
        int found = Arrays.binarySearch(guide, time);
        int secondNext = (found >= 0 ? found + 1 : -found - 1) + 1;
        return secondNext < guide.length ? guide[secondNext] - time : Double.POSITIVE_INFINITY;
    }

    boolean maySettleAt(double time) {
        return guide.length == 0 || time >= guide[guide.length - 1];
    }
}
