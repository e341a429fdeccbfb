package dev.quadrille.massaction.ode;

import java.util.stream.IntStream;

/**
 * What to read from an integration.
 *
 * @param name of the condition, for messages
 * @param times ascending; the last may be {@link Output#STEADY_STATE}
 * @param states for each time, those that are read
 * @param offsets for each time, where its readings begin; and then how many there are in all
 * @param groups the states that each output reads
 */
record Schedule(String name, double[] times, int[][] states, int[] offsets, int[][] groups) {
    /** A system that has not settled by this time never will. */
    private static final double ETERNITY = 1e30;

    static Schedule of(String name, double[] times, int[][] states, int[][] groups) {
        int[] offsets = new int[times.length + 1];
        for (int k = 0; k < times.length; k++) {
            offsets[k + 1] = offsets[k] + states[k].length;
        }
        return new Schedule(name, times, states, offsets, groups);
    }

    static Schedule toSteadyState(String name, int size) {
        int[][] all = {IntStream.range(0, size).toArray()};
        return of(name, new double[] {Output.STEADY_STATE}, all, all);
    }

    int readings() {
        return offsets[times.length];
    }

    boolean isSteady(int index) {
        return times[index] == Output.STEADY_STATE;
    }

    double horizon() {
        int last = times.length - 1;
        return isSteady(last) ? Math.max(ETERNITY, last > 0 ? 2 * times[last - 1] : 0) : times[last];
    }
}
