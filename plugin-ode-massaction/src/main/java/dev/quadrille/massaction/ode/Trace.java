package dev.quadrille.massaction.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps that an integration took, kept for its derivatives. */
final class Trace {
    /**
     * An accepted step or, if its size is 0, the passage of a switch in time.
     *
     * @param read how many of the schedule's times had been read before it
     */
    record Entry(double start, double end, double size, double[] before, int read) {}

    final List<Entry> entries = new ArrayList<>();

    /** No step passes two of these times. */
    private final double[] guide;

    private Trace(double[] guide) {
        this.guide = guide;
    }

    /** Traces for integrations that choose their steps freely. */
    static List<Trace> free(int count) {
        return Stream.generate(() -> new Trace(new double[0])).limit(count).toList();
    }

    /** For an integration that takes at least {@code parts} steps for two of this one's, and settles no sooner. */
    Trace guiding(int parts) {
        return new Trace(entries.stream()
                .flatMapToDouble(entry -> IntStream.rangeClosed(1, parts)
                        .mapToDouble(k -> entry.end - (entry.end - entry.start) * (parts - k) / parts))
                .distinct()
                .toArray());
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
