package dev.quadrille.numerics.mesh;

import dev.quadrille.api.InputException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The nodes, elements and physical groups of an MSH file of either version, checked as they are read. */
final class MshContent {
    private static final int MOST_NODES = 5_000_000;

    /** Each one has all nodes copied and sorted again. Gmsh writes one. */
    private static final int MOST_NODE_SECTIONS = 100;

    private static final int LINE = 1;
    private static final int TRIANGLE = 2;
    private static final int POINT = 15;

    /** A triangle whose height is this small beside its longest edge is flat to within rounding. */
    private static final double LEAST_HEIGHT = 1e-12;

    /** The largest slope out of the plane that counts as rounding. */
    private static final double MOST_SLOPE = 1e-6;

    private final MshInput input;
    private double[] x = {};
    private double[] y = {};
    private double[] z = {};

    /** Each node's tag in the upper half and its index in the lower; sorted before elements look nodes up. */
    private long[] tags = {};

    private int nodes;
    private int sortedNodes;
    private int nodeSections;
    private final IntList corners = new IntList();

    /** Numbers the cells by their lowest node and the next one, since MSH 2.2 repeats a cell for each of its groups. */
    private final PairIndex cells = new PairIndex(0);

    private final Map<List<Integer>, String> names = new HashMap<>();
    private final Map<Integer, IntList> linesByGroup = new TreeMap<>();
    private final Map<Integer, IntList> cellsByGroup = new TreeMap<>();

    /** Held back until all is read: a 3D mesh lists its faces first, and its volume elements say more to the user. */
    private @Nullable InputException outOfPlane;

    MshContent(MshInput input) {
        this.input = input;
    }

    void name(int dimension, int group, String name) {
        names.put(List.of(dimension, group), name);
    }

    /** Makes room for more nodes, and gives the total that there is then room for. */
    int reserveNodes(int count) {
        if (input.plausible(count) > MOST_NODES - nodes) {
            throw input.error("the mesh has over " + MOST_NODES + " nodes, which is the limit; make it coarser");
        }
        if (++nodeSections > MOST_NODE_SECTIONS) {
            throw input.damaged("the file has over " + MOST_NODE_SECTIONS + " $Nodes sections");
        }
        x = Arrays.copyOf(x, nodes + count);
        y = Arrays.copyOf(y, nodes + count);
        z = Arrays.copyOf(z, nodes + count);
        tags = Arrays.copyOf(tags, nodes + count);
        return nodes + count;
    }

    int nodes() {
        return nodes;
    }

    /** Reads a node's three coordinates. */
    void readNode(int tag) {
        x[nodes] = input.real();
        y[nodes] = input.real();
        z[nodes] = input.real();
        if (!Double.isFinite(x[nodes] + y[nodes] + z[nodes])) {
            throw input.damaged("node " + tag + " has a coordinate that is not finite");
        }
        tags[nodes] = (long) tag << 32 | nodes;
        nodes++;
    }

    /** Reads an element's nodes, each given by {@code nodeTag}. */
    void readElement(int tag, int type, int[] groups, IntSupplier nodeTag) {
        switch (type) {
            case POINT -> node(nodeTag.getAsInt());
            case LINE -> addLine(node(nodeTag.getAsInt()), node(nodeTag.getAsInt()), groups);
            case TRIANGLE ->
                addTriangle(tag, node(nodeTag.getAsInt()), node(nodeTag.getAsInt()), node(nodeTag.getAsInt()), groups);
            default -> throw input.error("element " + tag + " is " + refusal(type));
        }
        input.endRecord();
    }

    /** The mesh of the triangles, without the nodes that are in none. The others keep the file's order. */
    TriangleMesh toMesh() {
        if (outOfPlane != null) {
            throw outOfPlane;
        }
        if (corners.size() == 0) {
            throw input.errorInFile("the file has no triangles; mesh with gmsh -2, and where there are physical groups"
                    + " put the surfaces in one too: Physical Surface(\"domain\") = {...}");
        }
        int[] used = corners.toArray();
        BitSet inUse = new BitSet(nodes);
        Arrays.stream(used).forEach(inUse::set);
        int[] kept = inUse.stream().toArray();
        int[] renumbered = new int[nodes];
        Arrays.fill(renumbered, -1);
        for (int i = 0; i < kept.length; i++) {
            renumbered[kept[i]] = i;
        }
        Arrays.setAll(used, i -> renumbered[used[i]]);
        try {
            return new TriangleMesh(
                    Arrays.stream(kept).mapToDouble(node -> x[node]).toArray(),
                    Arrays.stream(kept).mapToDouble(node -> y[node]).toArray(),
                    used,
                    byName(1, linesByGroup, node -> renumbered[node]),
                    byName(2, cellsByGroup, cell -> cell));
        } catch (MeshException e) {
            throw input.errorInFile(String.valueOf(e.getMessage()));
        }
    }

    private void addLine(int a, int b, int[] groups) {
        for (int group : groups) {
            IntList lines = linesByGroup.computeIfAbsent(group, _ -> new IntList());
            lines.add(a);
            lines.add(b);
        }
    }

    private void addTriangle(int tag, int a, int b, int c, int[] groups) {
        double longest =
                Math.sqrt(Math.max(squaredDistance(a, b), Math.max(squaredDistance(b, c), squaredDistance(c, a))));
        if (outOfPlane == null && Math.abs(z[b] - z[a]) + Math.abs(z[c] - z[a]) > MOST_SLOPE * longest) {
            outOfPlane = input.error("triangle " + tag + " is not parallel to the x-y plane, and only planar 2D meshes"
                    + " are supported; draw the domain at z = 0");
        }
        if (outOfPlane != null) {
            return;
        }
        double area = TriangleMesh.signedArea(x, y, a, b, c);
        if (!(2 * Math.abs(area) > LEAST_HEIGHT * longest * longest)) {
            throw input.error("triangle " + tag + " is degenerate: its corners lie on one line; merge duplicate points"
                    + " and curves (Coherence), and mesh again");
        }
        int cell = area > 0 ? cell(tag, a, b, c) : cell(tag, a, c, b);
        for (int group : groups) {
            cellsByGroup.computeIfAbsent(group, _ -> new IntList()).add(cell);
        }
    }

    /** The cell with these anticlockwise corners, added if it is new. */
    private int cell(int tag, int a, int b, int c) {
        if (a > b || a > c) {
            return cell(tag, b, c, a);
        }
        int cell = cells.add(a, b);
        if (3 * cell == corners.size()) {
            corners.add(a);
            corners.add(b);
            corners.add(c);
        } else if (corners.get(3 * cell + 2) != c) {
            throw input.error("triangle " + tag + " overlaps another; make each part of the domain belong to one"
                    + " surface, and mesh it again");
        }
        return cell;
    }

    private double squaredDistance(int a, int b) {
        return (x[a] - x[b]) * (x[a] - x[b]) + (y[a] - y[b]) * (y[a] - y[b]);
    }

    private int node(int tag) {
        if (sortedNodes < nodes) {
            sortTags();
        }
        // Tags are mostly 1, 2, 3, ...
        int place = tag - 1;
        if (place < 0 || place >= nodes || tags[place] >> 32 != tag) {
            place = Arrays.binarySearch(tags, 0, nodes, (long) tag << 32);
            place = place < 0 ? -place - 1 : place;
        }
        if (place == nodes || tags[place] >> 32 != tag) {
            throw input.damaged("an element uses node " + tag + ", which no $Nodes section before it lists");
        }
        return (int) tags[place];
    }

    private void sortTags() {
        Arrays.sort(tags, 0, nodes);
        for (int i = 1; i < nodes; i++) {
            if (tags[i] >> 32 == tags[i - 1] >> 32) {
                throw input.errorInFile("node " + (tags[i] >> 32) + " is listed twice; save the mesh again from Gmsh");
            }
        }
        sortedNodes = nodes;
    }

    private Map<String, IntList> byName(int dimension, Map<Integer, IntList> groups, IntUnaryOperator renumber) {
        Map<String, IntList> named = new LinkedHashMap<>();
        groups.forEach((group, members) -> {
            String name = names.getOrDefault(List.of(dimension, group), "");
            IntList merged = named.computeIfAbsent(name.isEmpty() ? group.toString() : name, _ -> new IntList());
            for (int i = 0; i < members.size(); i++) {
                merged.add(renumber.applyAsInt(members.get(i)));
            }
        });
        return named;
    }

    private static String refusal(int type) {
        String firstOrder = ", and only 3-node triangles are supported; mesh with gmsh -2 -order 1";
        return switch (type) {
            case 3 -> "a quadrangle, and only 3-node triangles are supported; remove Recombine and mesh again";
            case 4, 5, 6, 7 ->
                "a 3D element, and only planar 2D meshes are supported; mesh a plane surface with gmsh -2";
            case 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19 -> "a second-order element" + firstOrder;
            default -> "of the higher-order or unknown type " + type + firstOrder;
        };
    }
}
