package dev.quadrille.numerics.sparse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** The fronts of a {@link CholeskyPlan} as whole square matrices without padding, for eliminations other than Cholesky's. */
final class DenseFronts {
    /** A front's nodes: its pivots, then its border. */
    record Part(int[] nodes, int pivots, int children) {}

    /** What a part leaves for its parent, a matrix on its border. */
    record Update(Part part, double[][] entries) {}

    /** Children before their parents. */
    final List<Part> parts = new ArrayList<>();

    private final SparseMatrix.Pattern pattern;
    private final int[] positions;

    /** Each node's row in the part at hand. */
    private final int[] rows;

    DenseFronts(SparseMatrix.Pattern pattern) {
        this.pattern = pattern;
        CholeskyPlan plan = pattern.plan();
        positions = plan.positions;
        rows = new int[positions.length];
        int[] nodesInOrder = new int[plan.sparePosition];
        for (int node : plan.freeNodes) {
            nodesInOrder[positions[node]] = node;
        }
        for (Front front : plan.fronts) {
            int[] nodes = new int[front.rows().length];
            int count = 0;
            for (int row = 0; row < nodes.length; row++) {
                if (row < front.pivots() || (row >= front.width() && front.rows()[row] != plan.sparePosition)) {
                    nodes[count++] = nodesInOrder[front.rows()[row]];
                }
            }
            parts.add(new Part(
                    Arrays.copyOf(nodes, count),
                    front.pivots(),
                    front.children().size()));
        }
    }

    /** The matrix's entries in the rows and columns of a part's pivots, plus the children's updates, which it pops. */
    double[][] assemble(Part part, SparseMatrix matrix, Deque<Update> updates) {
        number(part);
        Graph graph = pattern.graph;
        double[][] front = new double[part.nodes.length][part.nodes.length];
        for (int i = 0; i < part.pivots; i++) {
            int node = part.nodes[i];
            front[i][i] = matrix.diagonal()[node];
            for (int k = graph.first[node]; k < graph.first[node + 1]; k++) {
                if (positions[graph.neighbours[k]] > positions[node]) {
                    int link = graph.links[k];
                    int j = rows[graph.neighbours[k]];
                    boolean starts = pattern.starts[link] == node;
                    front[i][j] += (starts ? matrix.upper() : matrix.lower())[link];
                    front[j][i] += (starts ? matrix.lower() : matrix.upper())[link];
                }
            }
        }
        for (int child = 0; child < part.children; child++) {
            Update update = updates.pop();
            int[] places = borderRows(update.part);
            for (int i = 0; i < places.length; i++) {
                double[] from = update.entries[i];
                double[] to = front[places[i]];
                for (int j = 0; j < places.length; j++) {
                    to[places[j]] += from[j];
                }
            }
        }
        return front;
    }

    /** The entries of a matrix on a parent's nodes that lie on its child's border. */
    double[][] restrict(Part parent, double[][] entries, Part child) {
        number(parent);
        int[] places = borderRows(child);
        double[][] border = new double[places.length][places.length];
        for (int i = 0; i < places.length; i++) {
            for (int j = 0; j < places.length; j++) {
                border[i][j] = entries[places[i]][places[j]];
            }
        }
        return border;
    }

    private void number(Part part) {
        for (int i = 0; i < part.nodes.length; i++) {
            rows[part.nodes[i]] = i;
        }
    }

    private int[] borderRows(Part child) {
        int[] places = new int[child.nodes.length - child.pivots];
        for (int i = 0; i < places.length; i++) {
            places[i] = rows[child.nodes[child.pivots + i]];
        }
        return places;
    }
}
