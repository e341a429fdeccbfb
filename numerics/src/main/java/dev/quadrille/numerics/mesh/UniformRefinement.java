package dev.quadrille.numerics.mesh;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Cuts each triangle into four like it. The domain stays the same polygon, and sides and regions keep their extent. */
public final class UniformRefinement {
    private UniformRefinement() {}

    /** The nodes keep their numbers, and the edges' midpoints follow. Cell c becomes the cells 4c to 4c + 3. */
    public static TriangleMesh of(TriangleMesh mesh) {
        int nodes = mesh.nodes();
        int[] corners = new int[12 * mesh.cells()];
        for (int cell = 0; cell < mesh.cells(); cell++) {
            for (int k = 0; k < 3; k++) {
                int first = 12 * cell + 3 * k;
                corners[first] = mesh.corner(cell, k);
                corners[first + 1] = nodes + mesh.edgeOpposite(cell, (k + 2) % 3);
                corners[first + 2] = nodes + mesh.edgeOpposite(cell, (k + 1) % 3);
                corners[12 * cell + 9 + k] = nodes + mesh.edgeOpposite(cell, k);
            }
        }
        return new TriangleMesh(
                withMidpoints(mesh, mesh::x),
                withMidpoints(mesh, mesh::y),
                corners,
                expanded(
                        mesh.sides(),
                        edge -> IntStream.of(mesh.start(edge), nodes + edge, nodes + edge, mesh.end(edge))),
                expanded(mesh.regions(), cell -> IntStream.range(4 * cell, 4 * cell + 4)));
    }

    private static double[] withMidpoints(TriangleMesh mesh, IntToDoubleFunction axis) {
        int nodes = mesh.nodes();
        double[] places = new double[nodes + mesh.edges()];
        Arrays.setAll(
                places,
                node -> node < nodes
                        ? axis.applyAsDouble(node)
                        : (axis.applyAsDouble(mesh.start(node - nodes)) + axis.applyAsDouble(mesh.end(node - nodes)))
                                / 2);
        return places;
    }

    private static Map<String, IntList> expanded(Map<String, int[]> groups, IntFunction<IntStream> parts) {
        Map<String, IntList> expanded = new LinkedHashMap<>();
        groups.forEach((name, members) -> {
            IntList list = new IntList();
            Arrays.stream(members).flatMap(parts).forEach(list::add);
            expanded.put(name, list);
        });
        return expanded;
    }
}
