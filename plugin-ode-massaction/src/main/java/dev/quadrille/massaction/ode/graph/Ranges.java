package dev.quadrille.massaction.ode.graph;

import dev.quadrille.numerics.formula.Operation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Interval arithmetic: bounds on a cone's nodes while one input ranges and the others are fixed. Rounding is monotone,
 * so the bounds hold for the values as computed. A bound that is NaN says nothing. Threads may share this.
 */
public final class Ranges {
    private final Node[] nodes;
    private final int[][] arguments;
    /** For each node its index among the inputs, or -1. */
    private final int[] sources;

    private final int[] roots;

    /** The first input is the one that ranges. */
    public Ranges(List<Node> inputs, List<Node> roots) {
        nodes = new Cone(roots).nodes().toArray(new Node[0]);
        arguments = new int[nodes.length][];
        sources = new int[nodes.length];
        Map<Node, Integer> places = new HashMap<>();
        for (int k = 0; k < nodes.length; k++) {
            places.put(nodes[k], k);
            arguments[k] = placesOf(nodes[k].arguments(), places);
            sources[k] = nodes[k].kind == Node.Kind.INPUT ? inputs.indexOf(nodes[k]) : -1;
        }
        this.roots = placesOf(roots, places);
    }

    private static int[] placesOf(List<Node> nodes, Map<Node, Integer> places) {
        int[] result = new int[nodes.size()];
        Arrays.setAll(result, k -> Objects.requireNonNull(places.get(nodes.get(k))));
        return result;
    }

    /**
     * The roots' values where each is sure to be constant on [from, to], and NaN where it is not.
     *
     * @param fixed the values of the other inputs
     */
    public double[] constantsOn(double from, double to, double[] fixed) {
        double[] lower = new double[nodes.length];
        double[] upper = new double[nodes.length];
        for (int k = 0; k < nodes.length; k++) {
            switch (nodes[k].kind) {
                case CONSTANT -> lower[k] = upper[k] = nodes[k].value;
                case INPUT -> {
                    lower[k] = sources[k] == 0 ? from : fixed[sources[k] - 1];
                    upper[k] = sources[k] == 0 ? to : lower[k];
                }
                case SUM -> boundSum(k, lower, upper);
                case CALL -> boundCall(k, lower, upper);
            }
        }
        double[] values = new double[roots.length];
        for (int k = 0; k < roots.length; k++) {
            values[k] = lower[roots[k]] == upper[roots[k]] ? lower[roots[k]] + 0.0 : Double.NaN;
        }
        return values;
    }

    private void boundSum(int k, double[] lower, double[] upper) {
        int[] of = arguments[k];
        double least = 0;
        double most = 0;
        for (int i = 0; i + 1 < of.length; i += 2) {
            double below = Double.POSITIVE_INFINITY;
            double above = Double.NEGATIVE_INFINITY;
            for (int corner = 0; corner < 4; corner++) {
                double a = (corner < 2 ? lower : upper)[of[i]];
                double b = (corner % 2 == 0 ? lower : upper)[of[i + 1]];
                below = Math.min(below, Math.fma(a, b, least));
                above = Math.max(above, Math.fma(a, b, most));
            }
            least = below;
            most = above;
        }
        double scale = lower[of[of.length - 1]];
        lower[k] = Math.min(least * scale, most * scale);
        upper[k] = Math.max(least * scale, most * scale);
    }

    /** Unless it is periodic or has a pole, an operation has its extremes where each argument is at an end or 0. */
    private void boundCall(int k, double[] lower, double[] upper) {
        Operation operation = nodes[k].operation;
        int a = arguments[k][0];
        int b = arguments[k][Math.min(1, arguments[k].length - 1)];
        int c = arguments[k][arguments[k].length - 1];
        double[] seconds = operation.arity() > 1 ? candidates(lower[b], upper[b]) : new double[1];
        double[] thirds = operation.arity() > 2 ? candidates(lower[c], upper[c]) : new double[1];
        lower[k] = Double.POSITIVE_INFINITY;
        upper[k] = Double.NEGATIVE_INFINITY;
        for (double first : candidates(lower[a], upper[a])) {
            for (double second : seconds) {
                for (double third : thirds) {
                    double value = operation.apply(first, second, third);
                    lower[k] = Math.min(lower[k], value);
                    upper[k] = Math.max(upper[k], value);
                }
            }
        }
        if (operation == Operation.SIN || operation == Operation.COS) {
            double crest = operation == Operation.SIN ? Math.PI / 2 : 0;
            upper[k] = passes(lower[a], upper[a], crest, 2 * Math.PI) ? 1 : upper[k];
            lower[k] = passes(lower[a], upper[a], crest + Math.PI, 2 * Math.PI) ? -1 : lower[k];
        } else if (operation == Operation.TAN && passes(lower[a], upper[a], Math.PI / 2, Math.PI)) {
            lower[k] = Double.NEGATIVE_INFINITY;
            upper[k] = Double.POSITIVE_INFINITY;
        }
    }

    private static double[] candidates(double lower, double upper) {
        if (lower == upper) {
            return new double[] {lower};
        }
        return lower < 0 && upper > 0 ? new double[] {lower, -0.0, 0.0, upper} : new double[] {lower, upper};
    }

    private static boolean passes(double lower, double upper, double phase, double period) {
        return Math.floor((lower - phase) / period) < Math.floor((upper - phase) / period);
    }
}
