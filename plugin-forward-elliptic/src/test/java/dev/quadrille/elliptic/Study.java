package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.testkit.Setups;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A model's table and its probes, for tests. */
record Study(Map<String, Object> model, List<Map<String, ?>> probes) {
    static final Map<String, String> PLATE = Map.of("file", "../examples/plate/plate.msh");

    static Study interval(int cells) {
        return new Study(Map.of("cells", cells, "coefficient", Map.of("mean", 1)), List.of());
    }

    static Study square(int n) {
        return mesh(Map.of("square", n));
    }

    static Study mesh(Map<String, ?> mesh) {
        return new Study(Map.of("mesh", mesh, "coefficient", Map.of("mean", 1)), List.of());
    }

    static Map<String, ?> at(double x) {
        return Map.of("x", x);
    }

    static Map<String, ?> at(double x, double y) {
        return Map.of("x", x, "y", y);
    }

    static Map<String, ?> flux(Object side) {
        return Map.of("quantity", "flux", "side", side);
    }

    static Map<String, ?> modes(int terms, double mean, String mode, boolean log) {
        return Map.of("terms", terms, "mean", mean, "mode", mode, "log", log);
    }

    Study with(String key, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(model);
        changed.put(key, value);
        return new Study(changed, probes);
    }

    /** Adds a side's table after the others. */
    Study side(String name, String kind, Object field) {
        Map<Object, Object> sides = new LinkedHashMap<>((Map<?, ?>) model.getOrDefault("boundary", Map.of()));
        sides.put(name, Map.of(kind, field));
        return with("boundary", sides);
    }

    @SafeVarargs
    final Study probing(Map<String, ?>... rows) {
        return new Study(model, List.of(rows));
    }

    ModelSetup setup() {
        return Setups.model(model, probes, new Interval(-1, 1));
    }

    EllipticSimulator prepare() {
        return (EllipticSimulator) new Elliptic().prepare(setup());
    }

    double[] solve(double... point) {
        return prepare().solve(point);
    }
}
