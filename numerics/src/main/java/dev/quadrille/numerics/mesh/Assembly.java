package dev.quadrille.numerics.mesh;

import dev.quadrille.api.model.Domain;
import dev.quadrille.numerics.sparse.SparseMatrix;
import java.util.Arrays;

/** Matrices of linear elements on the free nodes of a domain, all with one pattern and one ordering. Immutable. */
public final class Assembly {
    /** One cell's share of a matrix. */
    public interface Element {
        /** Writes entry (i, j), for the test function of corner i and the trial function of corner j. */
        void fill(int cell, double[][] entries);
    }

    private final Domain domain;
    private final int corners;
    private final int[] places;
    private final SparseMatrix.Pattern pattern;

    /** For each cell and corner, the link to the next corner, or -1. */
    private final int[] links;

    public Assembly(Domain domain) {
        this.domain = domain;
        corners = domain.dimension() + 1;
        places = domain.places();
        links = new int[domain.mesh().corners().length];
        PairIndex pairs = new PairIndex(domain.size() + domain.cells());
        for (int cell = 0; cell < domain.cells(); cell++) {
            for (int k = 0; k < corners; k++) {
                int a = places[domain.corner(cell, k)];
                int b = places[domain.corner(cell, (k + 1) % corners)];
                boolean linked = Math.min(a, b) >= 0 && (corners > 2 || k == 0);
                links[corners * cell + k] = linked ? pairs.add(Math.min(a, b), Math.max(a, b)) : -1;
            }
        }
        pattern = new SparseMatrix.Pattern(
                atFreeNodes(domain.x()), atFreeNodes(domain.y()), pairs.firsts(), pairs.seconds());
    }

    public SparseMatrix matrix(boolean symmetric, Element element) {
        double[] upper = new double[pattern.links()];
        SparseMatrix matrix = new SparseMatrix(
                pattern, new double[domain.size()], upper, symmetric ? upper : new double[upper.length]);
        double[][] entries = new double[corners][corners];
        for (int cell = 0; cell < domain.cells(); cell++) {
            element.fill(cell, entries);
            add(cell, entries, matrix);
        }
        return matrix;
    }

    /** The integrals of phi_i phi_j. */
    public SparseMatrix mass() {
        return matrix(true, (cell, entries) -> {
            double share = domain.measure(cell) / (corners * (corners + 1));
            for (int i = 0; i < corners; i++) {
                Arrays.fill(entries[i], share);
                entries[i][i] = 2 * share;
            }
        });
    }

    /** The integrals of grad phi_i . grad phi_j, times a constant. */
    public SparseMatrix stiffness(double coefficient) {
        double[] dx = new double[corners];
        double[] dy = new double[corners];
        return matrix(true, (cell, entries) -> {
            gradients(cell, dx, dy);
            double weight = coefficient * domain.measure(cell);
            for (int i = 0; i < corners; i++) {
                for (int j = 0; j < corners; j++) {
                    entries[i][j] = weight * (dx[i] * dx[j] + dy[i] * dy[j]);
                }
            }
        });
    }

    /** The integrals of phi_i phi_j over the boundary. */
    public SparseMatrix boundaryMass() {
        PairIndex facets = new PairIndex(domain.x().length + domain.cells());
        int[] facetOf = new int[links.length];
        int[] cellsBeside = new int[links.length];
        for (int at = 0; at < links.length; at++) {
            int a = domain.mesh().corners()[at];
            int b = domain.corner(at / corners, (at + corners - 2) % corners);
            facetOf[at] = facets.add(Math.min(a, b), Math.max(a, b));
            cellsBeside[facetOf[at]]++;
        }
        return matrix(true, (cell, entries) -> {
            for (double[] row : entries) {
                Arrays.fill(row, 0);
            }
            for (int i = 0; i < corners; i++) {
                if (cellsBeside[facetOf[corners * cell + i]] == 1) {
                    // A segment's facet is its corner i, and a triangle's the edge from there to the next corner.
                    int j = (i + corners - 2) % corners;
                    int a = domain.corner(cell, i);
                    int b = domain.corner(cell, j);
                    double sixth =
                            (i == j ? 1 : Math.hypot(domain.x()[a] - domain.x()[b], domain.y()[a] - domain.y()[b])) / 6;
                    entries[i][i] += 2 * sixth;
                    entries[j][j] += 2 * sixth;
                    entries[i][j] += sixth;
                    entries[j][i] += sixth;
                }
            }
        });
    }

    /** Writes the two components of grad phi for each corner of a cell. */
    public void gradients(int cell, double[] dx, double[] dy) {
        double[] x = domain.x();
        double[] y = domain.y();
        for (int k = 0; k < corners; k++) {
            int own = domain.corner(cell, k);
            int i = domain.corner(cell, (k + 1) % corners);
            int j = domain.corner(cell, (k + 2) % corners);
            double twiceArea = 2 * TriangleMesh.signedArea(x, y, own, i, j);
            dx[k] = corners == 2 ? 1 / (x[own] - x[i]) : (y[i] - y[j]) / twiceArea;
            dy[k] = corners == 2 ? 0 : (x[j] - x[i]) / twiceArea;
        }
    }

    private void add(int cell, double[][] entries, SparseMatrix matrix) {
        for (int k = 0; k < corners; k++) {
            int place = places[domain.corner(cell, k)];
            if (place >= 0) {
                matrix.diagonal()[place] += entries[k][k];
            }
            int link = links[corners * cell + k];
            if (link >= 0) {
                int next = (k + 1) % corners;
                boolean starts = place < places[domain.corner(cell, next)];
                matrix.upper()[link] += starts ? entries[k][next] : entries[next][k];
                if (!matrix.symmetric()) {
                    matrix.lower()[link] += starts ? entries[next][k] : entries[k][next];
                }
            }
        }
    }

    private double[] atFreeNodes(double[] values) {
        return Arrays.stream(domain.freeNodes())
                .mapToDouble(node -> values[node])
                .toArray();
    }
}
