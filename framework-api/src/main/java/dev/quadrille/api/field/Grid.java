package dev.quadrille.api.field;

import dev.quadrille.api.Value;
import java.util.List;

/** Every combination of the axes' values. The last axis varies fastest. */
public record Grid(List<Axis> axes) implements Shape {
    public record Axis(String name, List<Value> values) {
        public Axis {
            values = List.copyOf(values);
        }
    }

    public Grid {
        axes = List.copyOf(axes);
    }

    @Override
    public int size() {
        return axes.stream().mapToInt(axis -> axis.values().size()).reduce(1, Math::multiplyExact);
    }

    @Override
    public List<String> coordinateNames() {
        return axes.stream().map(Axis::name).toList();
    }

    @Override
    public List<Value> coordinates(int point) {
        Value[] coordinates = new Value[axes.size()];
        int rest = point;
        for (int a = coordinates.length - 1; a >= 0; a--) {
            List<Value> values = axes.get(a).values();
            coordinates[a] = values.get(rest % values.size());
            rest /= values.size();
        }
        return List.of(coordinates);
    }
}
