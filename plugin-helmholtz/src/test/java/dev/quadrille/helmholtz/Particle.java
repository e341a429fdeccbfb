package dev.quadrille.helmholtz;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.testkit.Setups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A model's table and its probes, for tests. */
record Particle(Map<String, Object> model, List<Map<String, ?>> probes) {
    static final String FOURIER = "if(mod(j, 2) == 1, cos((j + 3)/2 * phi), sin((j + 2)/2 * phi))";

    /** A unit circle; the kind is soft, tm or te. */
    static Particle of(String kind, double k, double n, double kappa) {
        Particle circle = new Particle(Map.of("wavenumber", k, "radius", Map.of("mean", 1)), List.of());
        return kind.equals("soft")
                ? circle.with("boundary", "sound-soft")
                : circle.with("boundary", "penetrable")
                        .with("polarisation", kind)
                        .with("index", List.of(n, kappa));
    }

    static Map<String, ?> far(String part, double angle) {
        return Map.of("quantity", "far-" + part, "angle", angle);
    }

    static Map<String, ?> near(String part, double radius, double angle) {
        return Map.of("quantity", "near-" + part, "x", radius * Math.cos(angle), "y", radius * Math.sin(angle));
    }

    static Map<String, ?> section(String kind) {
        return Map.of("quantity", kind + "-cross-section");
    }

    static Map<String, Object> plus(Map<String, ?> table, String key, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(table);
        changed.put(key, value);
        return changed;
    }

    Particle with(String key, Object value) {
        return new Particle(plus(model, key, value), probes);
    }

    Particle shaped(int terms, Object mean, String mode, boolean log) {
        return with("radius", Map.of("terms", terms, "mean", mean, "mode", mode, "log", log));
    }

    @SafeVarargs
    final Particle probing(Map<String, ?>... rows) {
        List<Map<String, ?>> all = new ArrayList<>(probes);
        for (Map<String, ?> row : rows) {
            all.add(row);
        }
        return new Particle(model, all);
    }

    ModelSetup setup(Interval support) {
        return Setups.model(model, probes, support);
    }

    HelmholtzSimulator prepare(Interval support) {
        return (HelmholtzSimulator) new Helmholtz().prepare(setup(support));
    }

    HelmholtzSimulator prepare() {
        return prepare(new Interval(-1, 1));
    }

    /** As the command does: resolved for this point alone. */
    double[] solve(double... point) {
        ModelSetup any = setup(Interval.REAL_LINE);
        return new Helmholtz()
                .prepare(new AtPoint(any.settings(), any.probes(), point))
                .solve(point);
    }

    private record AtPoint(Settings settings, List<Settings> probes, double[] point) implements ModelSetup {
        @Override
        public List<Interval> supportOf(List<Parameter> parameters) {
            return Arrays.stream(point).mapToObj(y -> new Interval(y, y)).toList();
        }
    }
}
