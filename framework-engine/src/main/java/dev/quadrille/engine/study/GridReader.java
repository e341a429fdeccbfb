package dev.quadrille.engine.study;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.field.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads {@code [predict] grid}. */
final class GridReader {
    private static final int MOST_POINTS = 10_000_000;
    private static final Setting<Double> FROM = Setting.number("from", "the first value");
    private static final Setting<Double> TO = Setting.number("to", "the last value");
    private static final Setting<Integer> COUNT =
            Setting.integer("count", "how many equally spaced values, both ends included", 2, MOST_POINTS);

    private GridReader() {}

    static Grid read(Value grid) {
        List<Grid.Axis> axes = new ArrayList<>();
        long points = 1;
        for (Map.Entry<String, Value> column : grid.table().entrySet()) {
            List<Value> values = values(column.getValue());
            points *= values.size();
            if (points > MOST_POINTS) {
                throw grid.origin().error("has more than " + MOST_POINTS + " points; use fewer values");
            }
            axes.add(new Grid.Axis(column.getKey(), values));
        }
        if (axes.isEmpty()) {
            throw grid.origin().error("is empty; give it columns, as in { x = { from = 0, to = 1, count = 11 } }");
        }
        return new Grid(axes);
    }

    private static List<Value> values(Value axis) {
        if (axis.content() instanceof Map) {
            Settings range = new Settings(axis).only(List.of(FROM, TO, COUNT));
            double from = range.get(FROM);
            double to = range.get(TO);
            int last = range.get(COUNT) - 1;
            return Views.of(last + 1, i -> new Value(i == last ? to : from + (to - from) * i / last, axis.origin()));
        }
        List<Value> values = axis.content() instanceof List ? axis.list() : List.of(axis);
        if (values.isEmpty()
                || values.stream().anyMatch(one -> one.content() instanceof List || one.content() instanceof Map)) {
            throw axis.mustBe("one value, a list of values, or { from, to, count }");
        }
        return values;
    }
}
