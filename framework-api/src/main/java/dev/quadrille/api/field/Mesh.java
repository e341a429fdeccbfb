package dev.quadrille.api.field;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The nodes, or the cells, of a mesh of segments on a line or of triangles in the plane. The arrays are shared, so do
 * not change them.
 *
 * @param nodes all x, and in the plane all y
 * @param corners each cell's nodes in turn, counted from 0: two on a line, three in the plane
 */
public record Mesh(double[][] nodes, int[] corners, Location location) implements Shape {
    /** Where a field's values are. It is linear between nodes, and constant on a cell. */
    public enum Location {
        NODES,
        CELLS
    }

    private static final List<String> AXES = List.of("x", "y");

    public Mesh {
        if (nodes.length < 1 || nodes.length > AXES.size() || corners.length % (nodes.length + 1) != 0) {
            throw new IllegalArgumentException("a mesh has one axis and two corners a cell, or two axes and three");
        }
    }

    /** Equal cells on (0, 1), from left to right. */
    public static Mesh unitInterval(int cells, Location location) {
        double[] x = new double[cells + 1];
        Arrays.setAll(x, node -> (double) node / cells);
        int[] corners = new int[2 * cells];
        Arrays.setAll(corners, k -> (k + 1) / 2);
        return new Mesh(new double[][] {x}, corners, location);
    }

    public int dimension() {
        return nodes.length;
    }

    public int cells() {
        return corners.length / (dimension() + 1);
    }

    @Override
    public int size() {
        return location == Location.NODES ? nodes[0].length : cells();
    }

    @Override
    public List<String> coordinateNames() {
        return AXES.subList(0, dimension());
    }

    /** A node's place, or a cell's centroid. */
    @Override
    public List<Value> coordinates(int point) {
        return IntStream.range(0, dimension())
                .mapToObj(axis -> new Value(
                        location == Location.NODES ? nodes[axis][point] : centroid(nodes[axis], point),
                        Origin.inCode(AXES.get(axis))))
                .toList();
    }

    private double centroid(double[] axis, int cell) {
        int count = dimension() + 1;
        double sum = 0;
        for (int k = 0; k < count; k++) {
            sum += axis[corners[count * cell + k]];
        }
        return sum / count;
    }
}
