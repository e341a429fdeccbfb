package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.massaction.ode.graph.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Finds the times at which a right-hand side jumps, to the last bit. It bisects by interval arithmetic, so that no
 * pulse is too narrow to be found. Threads may share this.
 */
final class Switches {
    /** A shorter step could overflow. */
    private static final double LEAST_SPAN = 1e-200;
    /** Bounds stay wide on a comparison of nearly equal functions. After so many, its values at points must do. */
    private static final int MOST_BOUNDS = 10_000;

    private static final double SPAN_OF_POINTS = 1e-3;
    private static final int MOST_REMEMBERED = 10_000;

    private final boolean any;
    private final Ranges ranges;
    /** The coefficients on which the times depend. Often all points agree in these, and share the search. */
    private final int[] used;

    private final Map<List<Double>, Double> found = new ConcurrentHashMap<>();

    Switches(Equations equations) {
        List<Node> guards = new ArrayList<>(Guards.landmarks(equations));
        equations.guards.stream().filter(guard -> !guard.has(Equations.STATE)).forEach(guards::add);
        any = !guards.isEmpty();
        ranges = new Ranges(Equations.joined(List.of(equations.time), equations.coefficients), guards);
        Set<Node> needed = new HashSet<>(new Cone(guards).nodes());
        used = IntStream.range(0, equations.coefficients.size())
                .filter(k -> needed.contains(equations.coefficients.get(k)))
                .toArray();
    }

    /** The first time that counts as later. */
    static double after(double time) {
        return Math.max(Math.nextUp(time), LEAST_SPAN + time);
    }

    /** The latest time up to the horizon until which no guard jumps. */
    double smoothUntil(double time, double horizon, double[] coefficients) {
        if (!any || time >= horizon) {
            return horizon;
        }
        List<Double> key = new ArrayList<>(List.of(time, horizon));
        for (int k : used) {
            key.add(coefficients[k]);
        }
        if (found.size() > MOST_REMEMBERED) {
            found.clear();
        }
        return found.computeIfAbsent(key, _ -> new Search(time, horizon, coefficients).first());
    }

    private final class Search {
        private final double start;
        private final double horizon;
        private final double[] coefficients;
        private final double[] modes;
        private int bounds;

        Search(double start, double horizon, double[] coefficients) {
            this.start = start;
            this.horizon = horizon;
            this.coefficients = coefficients;
            modes = ranges.constantsOn(start, start, coefficients);
        }

        double first() {
            return holdOn(after(start), after(start)) ? firstIn(start, horizon) : start;
        }

        /** The last time before the first jump, or {@code to} if there is none. */
        private double firstIn(double from, double to) {
            if (holdOn(from, to)) {
                return to;
            }
            boolean indivisible = to <= after(from);
            boolean givenUp = bounds > MOST_BOUNDS && to - from < SPAN_OF_POINTS * horizon;
            if ((indivisible || givenUp) && holdOn(to, to)) {
                return to;
            }
            if (indivisible) {
                return from;
            }
            double middle = Math.max(after(from), Math.min(from + (to - from) / 2, Math.nextDown(to)));
            double early = firstIn(from, middle);
            return early < middle ? early : firstIn(middle, to);
        }

        private boolean holdOn(double from, double to) {
            bounds++;
            return Arrays.equals(modes, ranges.constantsOn(from, to, coefficients));
        }
    }
}
