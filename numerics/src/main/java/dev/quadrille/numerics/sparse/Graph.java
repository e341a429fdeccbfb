package dev.quadrille.numerics.sparse;

import java.util.BitSet;

/**
 * The pattern of a symmetric matrix on nodes in the plane: each link joins two nodes and stands for the entries (i, j)
 * and (j, i). Nodes that are not free, such as those with Dirichlet values, keep their numbers, but they and their
 * links are no part of the matrix. Immutable.
 */
public final class Graph {
    final double[] x;
    final double[] y;
    final int[] freeNodes;

    /** Node v's neighbours, and the links to them, stand at the places from first[v] to first[v + 1]. */
    final int[] first;

    final int[] neighbours;
    final int[] links;

    /**
     * @param x with {@code y}, where the nodes lie, which guides the ordering; both are kept
     * @param starts with {@code ends}, the two different nodes of each link
     */
    public Graph(double[] x, double[] y, int[] starts, int[] ends, BitSet free) {
        this.x = x;
        this.y = y;
        freeNodes = free.stream().toArray();
        first = new int[x.length + 1];
        for (int link = 0; link < starts.length; link++) {
            if (free.get(starts[link]) && free.get(ends[link])) {
                first[starts[link]]++;
                first[ends[link]]++;
            }
        }
        for (int node = 0; node < x.length; node++) {
            first[node + 1] += first[node];
        }
        neighbours = new int[first[x.length]];
        links = new int[neighbours.length];
        for (int link = 0; link < starts.length; link++) {
            if (free.get(starts[link]) && free.get(ends[link])) {
                join(starts[link], ends[link], link);
                join(ends[link], starts[link], link);
            }
        }
    }

    int nodes() {
        return x.length;
    }

    private void join(int node, int neighbour, int link) {
        neighbours[--first[node]] = neighbour;
        links[first[node]] = link;
    }
}
