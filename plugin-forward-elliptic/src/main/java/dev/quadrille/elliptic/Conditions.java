package dev.quadrille.elliptic;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.elliptic.FieldSettings.Prescribed;
import dev.quadrille.numerics.mesh.Groups;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Which condition holds on each facet, and how prescribed values and fluxes enter the forcing. */
final class Conditions {
    static final Setting<Optional<List<Value>>> DIRICHLET = Setting.of(
                    "dirichlet",
                    "the sides where q = 0, unless their boundary table says otherwise; by default the whole boundary",
                    "side names",
                    name -> name)
            .list()
            .optional();

    private final Domain domain;
    private final int nodes;
    private final List<Prescribed> prescribed;
    private final BitSet dirichletFacets = new BitSet();
    private final BitSet fixed = new BitSet();

    /** At each node, how many Dirichlet facets meet. */
    private final int[] meeting;

    /** For each facet with a prescribed flux, where the forcing holds its integral: after loads and values. */
    private final Map<Integer, Integer> outflowSlots = new HashMap<>();

    Conditions(Domain domain, Settings settings, List<Prescribed> prescribed) {
        this.domain = domain;
        this.prescribed = prescribed;
        nodes = domain.network().nodes();
        Optional<List<Value>> listed = settings.get(DIRICHLET);
        if (listed.isEmpty()) {
            Arrays.stream(domain.boundary()).forEach(dirichletFacets::set);
        }
        for (Value side : listed.orElse(List.of())) {
            Arrays.stream(Groups.side(domain.sides(), side)).forEach(dirichletFacets::set);
        }
        overrule(listed.orElse(List.of()).stream().map(Groups::name).toList());
        meeting = new int[nodes];
        dirichletFacets.stream()
                .flatMap(facet -> Arrays.stream(domain.nodesOf(facet)))
                .forEach(node -> {
                    meeting[node]++;
                    fixed.set(node);
                });
        requireUniqueSolution(settings);
    }

    /** The nodes with Dirichlet values. */
    BitSet fixed() {
        return fixed;
    }

    BitSet dirichletFacets() {
        return dirichletFacets;
    }

    /** Where the forcing holds a facet's prescribed outflow, if it has one. */
    Optional<Integer> outflowSlot(int facet) {
        return Optional.ofNullable(outflowSlots.get(facet));
    }

    int forcingLength() {
        return 2 * nodes + outflowSlots.size();
    }

    /** The sides' values and fluxes, in the order written. */
    List<Forcing.Input> inputs() {
        double[][] positions = domain.nodes();
        return prescribed.stream()
                .map(side -> side.isValue() ? values(side, positions) : fluxes(side, positions))
                .toList();
    }

    private void overrule(List<String> listed) {
        Map<Integer, String> owners = new HashMap<>();
        for (Prescribed side : prescribed) {
            if (!side.isValue() && listed.contains(side.side())) {
                throw side.origin().error("has a flux, but dirichlet lists that side too; take it out of one of them");
            }
            for (int facet : facets(side)) {
                String other = owners.put(facet, side.side());
                if (other != null) {
                    throw side.origin()
                            .error("overlaps the side " + other + ", which has a table too; give each part of the"
                                    + " boundary one value or flux");
                }
                dirichletFacets.set(facet, side.isValue());
                if (!side.isValue()) {
                    outflowSlots.put(facet, forcingLength());
                }
            }
        }
    }

    private void requireUniqueSolution(Settings settings) {
        String cure = ", so q is known only up to a constant; list a side in dirichlet, or give one a value";
        if (fixed.isEmpty()) {
            throw settings.error(DIRICHLET, "leaves no Dirichlet side" + cure);
        }
        domain.network().nodeCutOffFrom(fixed).ifPresent(node -> {
            List<Double> place =
                    Arrays.stream(domain.nodes()).map(axis -> axis[node]).toList();
            throw settings.error(
                    DIRICHLET, "leaves no Dirichlet side on the separate piece of the mesh at " + place + cure);
        });
    }

    /** Values are taken at the nodes. Where Dirichlet facets meet, the node takes the mean of their values. */
    private Forcing.Input values(Prescribed side, double[][] positions) {
        int[] sites = Arrays.stream(facets(side))
                .flatMap(facet -> Arrays.stream(domain.nodesOf(facet)))
                .sorted()
                .distinct()
                .toArray();
        SparseMap map = new SparseMap();
        double[] measures = new double[sites.length];
        for (int facet : facets(side)) {
            int[] ends = domain.nodesOf(facet);
            for (int node : ends) {
                int site = Arrays.binarySearch(sites, node);
                map.add(nodes + node, site, 1.0 / meeting[node]);
                measures[site] += domain.measure(facet) / ends.length;
            }
        }
        return new Forcing.Input(side.field(), centres(positions, sites, node -> new int[] {node}), measures, map);
    }

    /** Fluxes are taken at the facets' midpoints. */
    private Forcing.Input fluxes(Prescribed side, double[][] positions) {
        int[] facets = facets(side);
        SparseMap map = new SparseMap();
        for (int site = 0; site < facets.length; site++) {
            double measure = domain.measure(facets[site]);
            int[] ends = domain.nodesOf(facets[site]);
            for (int node : ends) {
                map.add(node, site, -measure / ends.length);
            }
            map.add(outflowSlot(facets[site]).orElseThrow(), site, measure);
        }
        double[] measures = Arrays.stream(facets).mapToDouble(domain::measure).toArray();
        return new Forcing.Input(side.field(), centres(positions, facets, domain::nodesOf), measures, map);
    }

    private int[] facets(Prescribed side) {
        return Groups.side(domain.sides(), new Value(side.side(), side.origin()));
    }

    private static double[][] centres(double[][] positions, int[] sites, IntFunction<int[]> nodesOf) {
        return Arrays.stream(positions)
                .map(axis -> Arrays.stream(sites)
                        .mapToDouble(site -> Arrays.stream(nodesOf.apply(site))
                                .mapToDouble(node -> axis[node])
                                .average()
                                .orElseThrow())
                        .toArray())
                .toArray(double[][]::new);
    }
}
