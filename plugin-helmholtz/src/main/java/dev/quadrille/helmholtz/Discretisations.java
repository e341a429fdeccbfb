package dev.quadrille.helmholtz;

import dev.quadrille.helmholtz.boundary.Curve;
import dev.quadrille.helmholtz.boundary.Nodes;
import dev.quadrille.helmholtz.boundary.Solver;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A study's curves at any number of nodes. Threads may share this. */
final class Discretisations {
    final Solver solver = new Solver();
    final Radius radius;

    /** The search for a resolution tries many that no solve needs again, so memory may be taken back. */
    private final Map<Integer, SoftReference<Nodes>> known = new ConcurrentHashMap<>();

    Discretisations(Radius radius) {
        this.radius = radius;
    }

    Curve curve(int count, double[] series) {
        SoftReference<Nodes> reference = known.get(count);
        Nodes nodes = reference == null ? null : reference.get();
        if (nodes == null) {
            nodes = solver.nodes(count, radius.coefficients());
            known.put(count, new SoftReference<>(nodes));
        }
        return new Curve(nodes, series, radius.log);
    }
}
