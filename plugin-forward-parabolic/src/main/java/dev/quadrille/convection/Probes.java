package dev.quadrille.convection;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.model.Reading;
import dev.quadrille.numerics.mesh.CellLocator;
import dev.quadrille.numerics.mesh.LinearElements;
import dev.quadrille.numerics.mesh.TriangleMesh;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns probes into readings of nodal values. */
final class Probes {
    enum Quantity {
        STATE,
        SOURCE
    }

    private static final Setting<Value> T = Setting.of("t", "the time, from 0 to end-time", "number", time -> time);
    private static final Setting<Double> X = Setting.number("x", "with y, a place in the mesh");
    private static final Setting<Double> Y = Setting.number("y", "with x, a place in the mesh");
    private static final Setting<Quantity> QUANTITY = Setting.choice(
                    "quantity", "the state q, or the source f", Quantity.class)
            .orElse("state");
    static final List<Setting<?>> COLUMNS = List.of(T, X, Y, QUANTITY);

    private static final Reading ZERO = new Reading(new int[0], new double[0], 0, false);

    private final TriangleMesh mesh;
    private final CellLocator locator;
    private final int[] places;
    private final Clock clock;
    private final boolean hasSource;
    private final Map<List<Double>, Reading> sensors = new HashMap<>();

    Probes(TriangleMesh mesh, Domain domain, Clock clock, boolean hasSource) {
        this.mesh = mesh;
        this.clock = clock;
        this.hasSource = hasSource;
        locator = new CellLocator(mesh);
        places = domain.places();
    }

    List<Reading> readings(List<Settings> probes) {
        return probes.stream().map(this::reading).toList();
    }

    private Reading reading(Settings probe) {
        double step = clock.stepAt(probe.get(T));
        Reading sensor = sensors.computeIfAbsent(List.of(probe.get(X), probe.get(Y)), _ -> sensor(probe));
        if (probe.get(QUANTITY) == Quantity.STATE) {
            return new Reading(sensor.nodes(), sensor.weights(), step, false);
        }
        // The first step's source holds from time 0.
        return hasSource ? new Reading(sensor.nodes(), sensor.weights(), Math.max(step, 1), true) : ZERO;
    }

    private Reading sensor(Settings probe) {
        double x = probe.get(X);
        double y = probe.get(Y);
        int cell = locator.cellAt(x, y)
                .orElseThrow(() -> probe.error(
                        X, "and y give the point (" + x + ", " + y + "), which is outside the mesh; move it inside"));
        int[] nodes = new int[3];
        double[] weights = new double[3];
        int count = 0;
        for (int k = 0; k < 3; k++) {
            nodes[count] = places[mesh.corner(cell, k)];
            weights[count] = LinearElements.shape(mesh, cell, k, x, y);
            count += nodes[count] >= 0 && weights[count] != 0 ? 1 : 0;
        }
        return new Reading(Arrays.copyOf(nodes, count), Arrays.copyOf(weights, count), 0, false);
    }
}
