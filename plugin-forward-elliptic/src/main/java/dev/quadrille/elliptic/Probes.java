package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.elliptic.Domain.Flow;
import dev.quadrille.numerics.mesh.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The outputs as functions of the state, the forcing and the coefficient. Immutable once built. */
final class Probes {
    private record CornerFlow(int output, double factor, Flow flow) {}

    private final Domain domain;
    private final BiPredicate<double[], Domain.Weights> reader;
    private final int nodes;
    private final int count;
    private final SparseMap ofState = new SparseMap();
    private final SparseMap ofForcing = new SparseMap();
    private final List<CornerFlow> cornerFlows = new ArrayList<>();

    /** @param reader does what {@link Domain#interpolate} does */
    Probes(Domain domain, Conditions conditions, List<Settings> probes, BiPredicate<double[], Domain.Weights> reader) {
        this.reader = reader;
        this.domain = domain;
        nodes = domain.network().nodes();
        count = probes.size();
        double[] scratch = new double[nodes];
        for (int output = 0; output < count; output++) {
            Settings probe = probes.get(output);
            ProbeColumns.requireFitting(probe, domain.dimension());
            switch (probe.get(ProbeColumns.QUANTITY)) {
                case STATE -> addPoint(output, probe);
                case MEAN -> addMean(output, probe, scratch);
                case FLUX -> addFlux(output, probe.get(ProbeColumns.SIDE), conditions);
            }
        }
    }

    /** The nodes at which q is read. */
    BitSet probedNodes() {
        return ofState.columnsInUse().get(0, nodes);
    }

    double[] outputs(double[] coefficient, double[] forcing, double[] state) {
        double[] outputs = new double[count];
        ofState.apply(state, outputs);
        ofForcing.apply(forcing, outputs);
        for (CornerFlow corner : cornerFlows) {
            Flow flow = corner.flow;
            outputs[corner.output] +=
                    corner.factor * flow.weight() * coefficient[flow.cell()] * (state[flow.from()] - state[flow.to()]);
        }
        return outputs;
    }

    /** The outputs with every term taken positive, but for the few corner flows, which the reactions outweigh. */
    double[] magnitudes(double[] forcing, double[] state) {
        double[] magnitudes = new double[count];
        ofState.applyMagnitudes(state, magnitudes);
        ofForcing.applyMagnitudes(forcing, magnitudes);
        return magnitudes;
    }

    /** Adds the derivatives of the weighted sum of the outputs by each argument of {@link #outputs}. */
    void addDerivatives(
            double[] weights,
            double[] coefficient,
            double[] state,
            double[] byCoefficient,
            double[] byForcing,
            double[] byState) {
        ofState.applyTransposed(weights, byState);
        ofForcing.applyTransposed(weights, byForcing);
        for (CornerFlow corner : cornerFlows) {
            Flow flow = corner.flow;
            double weight = weights[corner.output] * corner.factor * flow.weight();
            byCoefficient[flow.cell()] += weight * (state[flow.from()] - state[flow.to()]);
            byState[flow.from()] += weight * coefficient[flow.cell()];
            byState[flow.to()] -= weight * coefficient[flow.cell()];
        }
    }

    int count() {
        return count;
    }

    private void addTerm(int output, int entry, double weight) {
        if (weight != 0) {
            ofState.add(output, entry, weight);
        }
    }

    private void addPoint(int output, Settings probe) {
        double[] point = new double[domain.dimension()];
        Arrays.setAll(point, axis -> probe.get(ProbeColumns.POINT.get(axis)));
        if (!reader.test(point, (node, weight) -> addTerm(output, node, weight))) {
            throw probe.origin()
                    .error("is at " + perAxis(axis -> " = " + point[axis]) + ", outside the mesh; move it inside ("
                            + extent() + ")");
        }
    }

    /** {@code integrals} has a 0 for each node, before and after. */
    private void addMean(int output, Settings probe, double[] integrals) {
        BitSet touched = new BitSet();
        Domain.Weights sum = (node, weight) -> {
            integrals[node] += weight;
            touched.set(node);
        };
        if (probe.has(ProbeColumns.REGION)) {
            for (int cell : region(domain, probe.get(ProbeColumns.REGION))) {
                domain.integrate(cell, sum);
            }
        } else {
            domain.integrate(
                    IntStream.range(0, domain.dimension())
                            .mapToObj(axis -> span(probe, axis))
                            .toList(),
                    sum);
        }
        double measure = touched.stream().mapToDouble(node -> integrals[node]).sum();
        if (!(measure > 0)) {
            throw probe.origin().error("is a box outside the mesh; move it inside (" + extent() + ")");
        }
        touched.stream().forEach(node -> {
            addTerm(output, node, integrals[node] / measure);
            integrals[node] = 0;
        });
    }

    private static Interval span(Settings probe, int axis) {
        Setting<Double> least = ProbeColumns.LOWER.get(axis);
        Setting<Double> greatest = ProbeColumns.UPPER.get(axis);
        double lower = probe.has(least) ? probe.get(least) : Double.NEGATIVE_INFINITY;
        double upper = probe.has(greatest) ? probe.get(greatest) : Double.POSITIVE_INFINITY;
        if (lower >= upper) {
            throw probe.error(greatest, "is " + upper + "; it must be above " + least.key() + ", which is " + lower);
        }
        return new Interval(lower, upper);
    }

    /**
     * Through Dirichlet facets the flux is the sum of their nodes' reactions, so that all fluxes balance the source
     * exactly. Where the side ends on another Dirichlet facet, each facet takes the flux that its own cell's gradient
     * gives, and the rest of the reaction is shared by length. Sharing all by length would be of first order only.
     */
    private void addFlux(int output, Value side, Conditions conditions) {
        BitSet dirichlet = conditions.dirichletFacets();
        BitSet boundary = new BitSet();
        Arrays.stream(domain.boundary()).forEach(boundary::set);
        BitSet own = new BitSet();
        for (int facet : Groups.side(domain.sides(), side)) {
            own.set(facet);
            Optional<Integer> slot = conditions.outflowSlot(facet);
            if (slot.isPresent()) {
                ofForcing.add(output, slot.get(), 1);
            } else if (!dirichlet.get(facet) && !boundary.get(facet)) {
                throw side.origin()
                        .error("names " + side + ", which runs inside the mesh, where no direction is outward; probe"
                                + " a side on the boundary, or one with a value or flux of its own");
            }
        }
        Map<Integer, List<Integer>> facetsAtNode = new TreeMap<>();
        dirichlet.stream().forEach(facet -> {
            for (int node : domain.nodesOf(facet)) {
                facetsAtNode.computeIfAbsent(node, _ -> new ArrayList<>()).add(facet);
            }
        });
        facetsAtNode.forEach((node, facets) -> {
            double share = measure(facets.stream().filter(own::get)) / measure(facets.stream());
            addTerm(output, nodes + node, share);
            for (int facet : facets) {
                double factor = (own.get(facet) ? 1 : 0) - share;
                if (factor != 0) {
                    domain.flowsInto(facet).forEach(flow -> cornerFlows.add(new CornerFlow(output, factor, flow)));
                }
            }
        });
    }

    private double measure(Stream<Integer> facets) {
        return facets.mapToDouble(domain::measure).sum();
    }

    private String extent() {
        return "the mesh lies within "
                + perAxis(axis -> " from " + domain.range(axis).lower() + " to "
                        + domain.range(axis).upper());
    }

    private String perAxis(IntFunction<String> text) {
        return IntStream.range(0, domain.dimension())
                .mapToObj(axis -> ProbeColumns.POINT.get(axis).key() + text.apply(axis))
                .collect(Collectors.joining(", "));
    }

    private static int[] region(Domain domain, Value name) {
        if (domain.regions().isEmpty()) {
            throw name.origin()
                    .error("names the region " + name + ", but the domain has none; use a box with x-min and x-max, or"
                            + " a Gmsh mesh with a Physical Surface of that name");
        }
        return Groups.region(domain.regions(), name);
    }
}
