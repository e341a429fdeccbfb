package dev.quadrille.api.model;

import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Mesh;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The mesh on which an unknown field is piecewise linear. Priors build their mass and stiffness matrices from it, and
 * results are drawn on it. Nothing changes its arrays.
 *
 * @param mesh with its values at the nodes
 * @param freeNodes the nodes that carry an unknown, in the unknowns' order; the field is 0 at the others
 */
public record Domain(Mesh mesh, int[] freeNodes) {
    /** A domain whose nodes are all free. */
    public Domain(Mesh mesh) {
        this(mesh, IntStream.range(0, mesh.size()).toArray());
    }

    /** The number of free nodes. */
    public int size() {
        return freeNodes.length;
    }

    public int dimension() {
        return mesh.dimension();
    }

    public int cells() {
        return mesh.cells();
    }

    public int corner(int cell, int k) {
        return mesh.corners()[(dimension() + 1) * cell + k];
    }

    public double[] x() {
        return mesh.nodes()[0];
    }

    /** The last coordinate, which on a line is x again. */
    public double[] y() {
        return mesh.nodes()[dimension() - 1];
    }

    /** A cell's length or area. */
    public double measure(int cell) {
        double[] x = x();
        double[] y = y();
        int a = corner(cell, 0);
        int b = corner(cell, 1);
        int c = corner(cell, dimension());
        return Math.abs(b == c ? x[b] - x[a] : ((x[b] - x[a]) * (y[c] - y[a]) - (x[c] - x[a]) * (y[b] - y[a])) / 2);
    }

    /** For each node, its place among the free ones, or -1. */
    public int[] places() {
        int[] places = new int[mesh.size()];
        Arrays.fill(places, -1);
        for (int i = 0; i < freeNodes.length; i++) {
            places[freeNodes[i]] = i;
        }
        return places;
    }

    /** Values at the free nodes as a component of a field on the whole mesh. */
    public Field.Component component(String name, double[] values) {
        double[] all = new double[mesh.size()];
        for (int i = 0; i < freeNodes.length; i++) {
            all[freeNodes[i]] = values[i];
        }
        return new Field.Component(name, all);
    }
}
