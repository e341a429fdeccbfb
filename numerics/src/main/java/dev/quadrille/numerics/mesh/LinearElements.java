package dev.quadrille.numerics.mesh;

import dev.quadrille.api.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Continuous, piecewise linear functions on a mesh. The shape function phi_k of a cell is 1 at its corner k. */
public final class LinearElements {
    private LinearElements() {}

    /**
     * Minus the integral over a cell of grad phi_i . grad phi_j, where i and j are the ends of the edge opposite corner
     * k: half the cotangent of the angle at k. The stiffness matrix is the sum of these times (e_i - e_j)(e_i - e_j)'.
     */
    public static double coupling(TriangleMesh mesh, int cell, int k) {
        int apex = mesh.corner(cell, k);
        int i = mesh.corner(cell, (k + 1) % 3);
        int j = mesh.corner(cell, (k + 2) % 3);
        double dot = (mesh.x(i) - mesh.x(apex)) * (mesh.x(j) - mesh.x(apex))
                + (mesh.y(i) - mesh.y(apex)) * (mesh.y(j) - mesh.y(apex));
        return dot / (4 * mesh.area(cell));
    }

    /** The value of a cell's phi_k at a point, which may lie outside the cell. */
    public static double shape(TriangleMesh mesh, int cell, int k, double x, double y) {
        int i = mesh.corner(cell, (k + 1) % 3);
        int j = mesh.corner(cell, (k + 2) % 3);
        return ((mesh.x(i) - x) * (mesh.y(j) - y) - (mesh.x(j) - x) * (mesh.y(i) - y)) / (2 * mesh.area(cell));
    }

    /** The exact integrals of a cell's three shape functions over its part within a box. */
    public static double[] shapeIntegrals(TriangleMesh mesh, int cell, Interval xRange, Interval yRange) {
        List<double[]> polygon = List.of(new double[] {1, 0, 0}, new double[] {0, 1, 0}, new double[] {0, 0, 1});
        polygon = clip(polygon, k -> mesh.x(mesh.corner(cell, k)) - xRange.lower());
        polygon = clip(polygon, k -> xRange.upper() - mesh.x(mesh.corner(cell, k)));
        polygon = clip(polygon, k -> mesh.y(mesh.corner(cell, k)) - yRange.lower());
        polygon = clip(polygon, k -> yRange.upper() - mesh.y(mesh.corner(cell, k)));
        double[] integrals = new double[3];
        for (int i = 2; i < polygon.size(); i++) {
            double[] a = polygon.getFirst();
            double[] b = polygon.get(i - 1);
            double[] c = polygon.get(i);
            double area = mesh.area(cell) * ((b[1] - a[1]) * (c[2] - a[2]) - (c[1] - a[1]) * (b[2] - a[2]));
            for (int k = 0; k < 3; k++) {
                integrals[k] += area * (a[k] + b[k] + c[k]) / 3;
            }
        }
        return integrals;
    }

    /**
     * Sutherland and Hodgman's cut of a polygon, given in barycentric coordinates, to where a linear function is not
     * negative.
     */
    private static List<double[]> clip(List<double[]> polygon, IntToDoubleFunction atCorner) {
        double[] h = {atCorner.applyAsDouble(0), atCorner.applyAsDouble(1), atCorner.applyAsDouble(2)};
        if (h[0] >= 0 && h[1] >= 0 && h[2] >= 0) {
            return polygon;
        }
        List<double[]> kept = new ArrayList<>();
        for (int i = 0; i < polygon.size(); i++) {
            double[] from = polygon.get(i);
            double[] to = polygon.get((i + 1) % polygon.size());
            double atFrom = h[0] * from[0] + h[1] * from[1] + h[2] * from[2];
            double atTo = h[0] * to[0] + h[1] * to[1] + h[2] * to[2];
            if (atFrom > 0) {
                kept.add(from);
            }
            if ((atFrom > 0) != (atTo > 0)) {
                double[] crossing = new double[3];
                Arrays.setAll(crossing, k -> from[k] + (to[k] - from[k]) * atFrom / (atFrom - atTo));
                kept.add(crossing);
            }
        }
        return kept;
    }
}
