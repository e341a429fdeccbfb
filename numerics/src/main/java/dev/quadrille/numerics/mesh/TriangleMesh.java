package dev.quadrille.numerics.mesh;

import dev.quadrille.api.field.Mesh;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A conforming mesh of triangles in the plane, with named sides (sets of edges) and regions (sets of cells). Nodes,
 * edges and cells count from 0, every node is in some cell, and a cell's corners run anticlockwise. Immutable.
 */
public final class TriangleMesh {
    /** What {@link #cellBeside} gives beyond the boundary. */
    public static final int OUTSIDE = -1;

    private final double[] x;
    private final double[] y;
    private final int[] corners;
    private final int[] cellEdges;
    private final int[] edgeStarts;
    private final int[] edgeEnds;
    private final int[] edgeCells;
    private final Map<String, int[]> sides = new LinkedHashMap<>();
    private final Map<String, int[]> regions = new LinkedHashMap<>();

    /**
     * @param corners three nodes a cell, anticlockwise
     * @param lines for each side, two nodes a line
     * @param cells for each region, its cells
     */
    TriangleMesh(double[] x, double[] y, int[] corners, Map<String, IntList> lines, Map<String, IntList> cells) {
        this.x = x;
        this.y = y;
        this.corners = corners;
        PairIndex edges = new PairIndex(x.length + cells());
        cellEdges = new int[corners.length];
        for (int cell = 0; cell < cells(); cell++) {
            for (int k = 0; k < 3; k++) {
                int a = corner(cell, (k + 1) % 3);
                int b = corner(cell, (k + 2) % 3);
                cellEdges[3 * cell + k] = edges.add(Math.min(a, b), Math.max(a, b));
            }
        }
        edgeStarts = edges.firsts();
        edgeEnds = edges.seconds();
        edgeCells = cellsBesideEdges();
        lines.forEach((name, nodes) -> sides.put(name, edgesOf(name, nodes, edges)));
        cells.forEach((name, members) -> regions.put(name, distinct(members.toArray())));
    }

    /**
     * The unit square in n by n squares, each cut from lower left to upper right, with the sides left, right, bottom
     * and top. Node i + (n + 1) j is at (i / n, j / n).
     */
    public static TriangleMesh square(int n) {
        int row = n + 1;
        double[] x = new double[row * row];
        double[] y = new double[row * row];
        for (int node = 0; node < x.length; node++) {
            int j = node / row;
            x[node] = (double) (node % row) / n;
            y[node] = (double) j / n;
        }
        int[] corners = new int[6 * n * n];
        int[] offsets = {0, 1, row + 1, 0, row + 1, row};
        for (int square = 0; square < n * n; square++) {
            for (int k = 0; k < offsets.length; k++) {
                corners[6 * square + k] = square + square / n + offsets[k];
            }
        }
        Map<String, IntList> lines = new LinkedHashMap<>();
        lines.put("left", chain(0, row, n));
        lines.put("right", chain(n, row, n));
        lines.put("bottom", chain(0, 1, n));
        lines.put("top", chain(n * row, 1, n));
        return new TriangleMesh(x, y, corners, lines, Map.of());
    }

    public int nodes() {
        return x.length;
    }

    public int edges() {
        return edgeStarts.length;
    }

    public int cells() {
        return corners.length / 3;
    }

    public double x(int node) {
        return x[node];
    }

    public double y(int node) {
        return y[node];
    }

    /** The node at corner 0, 1 or 2 of a cell. */
    public int corner(int cell, int k) {
        return corners[3 * cell + k];
    }

    /** The edge opposite corner 0, 1 or 2 of a cell. */
    public int edgeOpposite(int cell, int k) {
        return cellEdges[3 * cell + k];
    }

    /** An edge's lower-numbered node. */
    public int start(int edge) {
        return edgeStarts[edge];
    }

    public int end(int edge) {
        return edgeEnds[edge];
    }

    /** The cell to the left (hand 0) or right (hand 1) of an edge, seen from its start, or {@link #OUTSIDE}. */
    public int cellBeside(int edge, int hand) {
        return edgeCells[2 * edge + hand];
    }

    public boolean onBoundary(int edge) {
        return cellBeside(edge, 0) == OUTSIDE || cellBeside(edge, 1) == OUTSIDE;
    }

    public double length(int edge) {
        return Math.hypot(x[end(edge)] - x[start(edge)], y[end(edge)] - y[start(edge)]);
    }

    public double area(int cell) {
        return signedArea(x, y, corner(cell, 0), corner(cell, 1), corner(cell, 2));
    }

    public double centroidX(int cell) {
        return (x[corner(cell, 0)] + x[corner(cell, 1)] + x[corner(cell, 2)]) / 3;
    }

    public double centroidY(int cell) {
        return (y[corner(cell, 0)] + y[corner(cell, 1)] + y[corner(cell, 2)]) / 3;
    }

    /** Each named side's edges, ascending. Sides may overlap, lie inside the mesh, and leave parts of the boundary out. */
    public Map<String, int[]> sides() {
        return copy(sides);
    }

    /** Each named region's cells, ascending. Regions may overlap. */
    public Map<String, int[]> regions() {
        return copy(regions);
    }

    /** The edges of the whole boundary, ascending. */
    public int[] boundary() {
        return IntStream.range(0, edges()).filter(this::onBoundary).toArray();
    }

    /** The nodes or the cells, as the shape of a field on them. */
    public Mesh shape(Mesh.Location location) {
        return new Mesh(new double[][] {x, y}, corners, location);
    }

    /** Positive where a, b, c run anticlockwise. */
    static double signedArea(double[] x, double[] y, int a, int b, int c) {
        return ((x[b] - x[a]) * (y[c] - y[a]) - (x[c] - x[a]) * (y[b] - y[a])) / 2;
    }

    private int[] cellsBesideEdges() {
        int[] beside = new int[2 * edges()];
        Arrays.fill(beside, OUTSIDE);
        for (int cell = 0; cell < cells(); cell++) {
            for (int k = 0; k < 3; k++) {
                int edge = edgeOpposite(cell, k);
                int place = 2 * edge + (corner(cell, (k + 1) % 3) == start(edge) ? 0 : 1);
                if (beside[place] != OUTSIDE) {
                    throw new MeshException("two triangles overlap beside the edge at " + position(start(edge))
                            + "; make each part of the domain belong to one surface, and mesh it again");
                }
                beside[place] = cell;
            }
        }
        return beside;
    }

    private int[] edgesOf(String side, IntList nodes, PairIndex edges) {
        int[] found = new int[nodes.size() / 2];
        for (int line = 0; line < found.length; line++) {
            int a = nodes.get(2 * line);
            int b = nodes.get(2 * line + 1);
            found[line] = Math.min(a, b) < 0 ? -1 : edges.find(Math.min(a, b), Math.max(a, b));
            if (found[line] < 0) {
                throw new MeshException("the group \"" + side + "\" has a line that is no triangle's edge; put the"
                        + " surface beside it in a Physical Surface, or embed it with Curve{...} In Surface{...}");
            }
        }
        return distinct(found);
    }

    private String position(int node) {
        return "(" + x[node] + ", " + y[node] + ")";
    }

    private static IntList chain(int first, int stride, int lines) {
        IntList nodes = new IntList();
        for (int i = 0; i < lines; i++) {
            nodes.add(first + i * stride);
            nodes.add(first + (i + 1) * stride);
        }
        return nodes;
    }

    private static int[] distinct(int[] members) {
        BitSet set = new BitSet();
        for (int member : members) {
            set.set(member);
        }
        return set.stream().toArray();
    }

    private static Map<String, int[]> copy(Map<String, int[]> groups) {
        Map<String, int[]> copy = new LinkedHashMap<>();
        groups.forEach((name, members) -> copy.put(name, members.clone()));
        return copy;
    }
}
