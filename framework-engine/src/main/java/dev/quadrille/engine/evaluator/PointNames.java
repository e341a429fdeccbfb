package dev.quadrille.engine.evaluator;

import dev.quadrille.api.model.Parameter;
import dev.quadrille.engine.study.PreparedModel;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names a point in a message. */
final class PointNames {
    private static final int MOST_NAMED = 12;

    private final PreparedModel model;
    private final List<Parameter> parameters;

    PointNames(PreparedModel model) {
        this.model = model;
        parameters = model.parameters();
    }

    /** Of many parameters, most usually share one value, as on a sparse grid; the others say where the point is. */
    String describe(double[] point) {
        if (point.length <= MOST_NAMED) {
            return point.length == 0
                    ? "its only point"
                    : named(IntStream.range(0, point.length).toArray(), point);
        }
        if (model.unknownField().isPresent()) {
            return "a value of " + model.unknownField().get().name();
        }
        double usual = Collections.max(
                        Arrays.stream(point)
                                .boxed()
                                .collect(Collectors.groupingBy(x -> x, TreeMap::new, Collectors.counting()))
                                .entrySet(),
                        Map.Entry.comparingByValue())
                .getKey();
        int[] others = IntStream.range(0, point.length)
                .filter(j -> Double.compare(point[j], usual) != 0)
                .toArray();
        if (others.length > MOST_NAMED) {
            int[] first = others.length > point.length / 2
                    ? IntStream.range(0, MOST_NAMED).toArray()
                    : Arrays.copyOf(others, MOST_NAMED);
            return named(first, point) + ", ... (" + point.length + " parameters)";
        }
        return others.length == 0
                ? parameters.getFirst().name() + " = ... = "
                        + parameters.get(point.length - 1).name() + " = " + usual
                : named(others, point) + " and every other parameter = " + usual;
    }

    private String named(int[] indices, double[] point) {
        return Arrays.stream(indices)
                .mapToObj(j -> parameters.get(j).name() + " = " + point[j])
                .collect(Collectors.joining(", "));
    }
}
