package dev.quadrille.report;

import dev.quadrille.api.field.Mesh;
import java.util.Arrays;
import java.util.Map;

/**
 * A mesh of triangles with a bounded number of nodes. In a larger one, the nodes within each square of a lattice merge
 * into their centroid, and the triangles that collapse are dropped (Rossignac and Borrel, 1993).
 */
final class Surface {
    private final Mesh mesh;

    /** For each node, the one that it merges into. */
    private final int[] merged;

    private final int size;

    Surface(Mesh mesh, int mostNodes) {
        this.mesh = mesh;
        int nodes = mesh.nodes()[0].length;
        merged = nodes <= mostNodes ? Thinning.evenly(nodes, nodes) : clusters(mesh.nodes(), mostNodes);
        int last = 0;
        for (int node : merged) {
            last = Math.max(last, node);
        }
        size = last + 1;
    }

    private static int[] clusters(double[][] nodes, int most) {
        var x = Arrays.stream(nodes[0]).summaryStatistics();
        var y = Arrays.stream(nodes[1]).summaryStatistics();
        double width = x.getMax() - x.getMin();
        double height = y.getMax() - y.getMin();
        int columns = (int) Math.max(1, Math.min(Math.sqrt(most * width / height), most / 4.0));
        columns = Math.max(columns, Math.min(4, most));
        int rows = most / columns;
        int[] numbers = new int[rows * columns];
        int[] merged = new int[nodes[0].length];
        for (int node = 0, count = 0; node < merged.length; node++) {
            // Rounding centres squares on the bounding box, so that a straight side moves little.
            int square = (int) Math.round((nodes[0][node] - x.getMin()) / width * (columns - 1)) * rows
                    + (int) Math.round((nodes[1][node] - y.getMin()) / height * (rows - 1));
            if (numbers[square] == 0) {
                numbers[square] = ++count;
            }
            merged[node] = numbers[square] - 1;
        }
        return merged;
    }

    boolean isReduced() {
        return size < merged.length;
    }

    /** The values as they are, or in a reduced mesh their average at each of its nodes. */
    double[] values(double[] values, Mesh.Location location) {
        if (!isReduced()) {
            return values;
        }
        boolean onNodes = location == Mesh.Location.NODES;
        double[] means = new double[size];
        int[] counts = new int[size];
        for (int i = 0; i < (onNodes ? merged.length : mesh.corners().length); i++) {
            int node = merged[onNodes ? i : mesh.corners()[i]];
            means[node] += (values[onNodes ? i : i / 3] - means[node]) / ++counts[node];
        }
        return means;
    }

    Map<String, Object> tree() {
        int[] corners = mesh.corners();
        StringBuilder kept = new StringBuilder();
        for (int k = 0; k < corners.length; k += 3) {
            int a = merged[corners[k]];
            int b = merged[corners[k + 1]];
            int c = merged[corners[k + 2]];
            if (a != b && b != c && c != a) {
                kept.append((char) a).append((char) b).append((char) c);
            }
        }
        return Map.of(
                "x", values(mesh.nodes()[0], Mesh.Location.NODES),
                "y", values(mesh.nodes()[1], Mesh.Location.NODES),
                "corners", kept.toString().toCharArray());
    }
}
