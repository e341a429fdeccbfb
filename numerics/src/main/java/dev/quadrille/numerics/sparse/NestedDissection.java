package dev.quadrille.numerics.sparse;

import java.util.Arrays;
import java.util.List;

/**
 * George's nested dissection. A part is swept in four directions and by breadth-first search, which follows graded and
 * winding meshes. At each stage of a sweep, the swept nodes that touch unswept ones are a separator; the one that is
 * smallest for the balance it gives is eliminated after the two halves.
 */
final class NestedDissection {
    /** Parts this small are factored as dense. */
    private static final int LEAF_NODES = 16;

    /** Parts this small are too plain in shape to repay a search. */
    private static final int UNSEARCHED_NODES = 200;

    private static final double[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    private static final int SEARCH = DIRECTIONS.length;
    private static final int REMOVED = -1;
    private static final int UNSEEN = -2;

    /** A separator, or a leaf with no halves. */
    record Part(int[] nodes, List<Part> halves) {}

    private record Cut(int sweep, int swept, double cost) {}

    private final Graph graph;

    /** The nodes in each sweep's order. A part takes the same range in all of them. */
    private final int[][] sweeps = new int[SEARCH + 1][];

    /** Each node's place in the sweep at hand. */
    private final int[] place;

    private final int[] scratch;

    private NestedDissection(Graph graph) {
        this.graph = graph;
        for (int sweep = 0; sweep < SEARCH; sweep++) {
            sweeps[sweep] = sortedAlong(DIRECTIONS[sweep]);
        }
        sweeps[SEARCH] = new int[graph.freeNodes.length];
        place = new int[graph.nodes()];
        scratch = new int[graph.freeNodes.length + 1];
    }

    static Part of(Graph graph) {
        return new NestedDissection(graph).dissect(0, graph.freeNodes.length);
    }

    private Part dissect(int from, int to) {
        if (to - from <= LEAF_NODES) {
            return new Part(Arrays.copyOfRange(sweeps[0], from, to), List.of());
        }
        int sweepCount = SEARCH;
        if (to - from > UNSEARCHED_NODES) {
            search(sweeps[0][from], from, to);
            search(sweeps[SEARCH][to - 1], from, to);
            sweepCount++;
        }
        Cut best = bestCut(0, from, to);
        for (int sweep = 1; sweep < sweepCount; sweep++) {
            Cut cut = bestCut(sweep, from, to);
            best = cut.cost < best.cost ? cut : best;
        }
        int[] separator = removeSeparator(best, from, to);
        int middle = best.swept - separator.length;
        for (int sweep = 0; sweep < SEARCH; sweep++) {
            partition(sweeps[sweep], from, to, best.swept);
        }
        return new Part(separator, List.of(dissect(from, middle), dissect(middle, to - separator.length)));
    }

    /** Fills the last sweep, breadth first from a root, one connected piece after another. */
    private void search(int root, int from, int to) {
        int[] queue = sweeps[SEARCH];
        for (int i = from; i < to; i++) {
            place[sweeps[0][i]] = UNSEEN;
        }
        int nextRoot = from;
        for (int head = from, tail = from; head < to; head++) {
            if (head == tail) {
                while (place[root] != UNSEEN) {
                    root = sweeps[0][nextRoot++];
                }
                place[root] = tail;
                queue[tail++] = root;
            }
            for (int k = graph.first[queue[head]]; k < graph.first[queue[head] + 1]; k++) {
                int neighbour = graph.neighbours[k];
                if (place[neighbour] == UNSEEN) {
                    place[neighbour] = tail;
                    queue[tail++] = neighbour;
                }
            }
        }
    }

    private Cut bestCut(int sweep, int from, int to) {
        int[] order = number(sweep, from, to);
        int[] leaving = scratch;
        Arrays.fill(leaving, from, to, 0);
        int separator = 0;
        int bestSwept = 0;
        double leastCost = Double.POSITIVE_INFINITY;
        // Each half has at most four fifths of the nodes, so the tree's depth is logarithmic.
        int margin = (to - from) / 5;
        for (int i = from; i < to - margin; i++) {
            leaving[Math.max(i, lastNeighbour(order[i]))]++;
            separator += 1 - leaving[i];
            double cost = (separator + 0.5) / ((i + 1.5 - from - separator) * (to - i - 0.5));
            if (i >= from + margin && cost < leastCost) {
                leastCost = cost;
                bestSwept = i + 1;
            }
        }
        return new Cut(sweep, bestSwept, leastCost);
    }

    private int[] removeSeparator(Cut cut, int from, int to) {
        number(cut.sweep, from, to);
        int count = 0;
        // Listed across the sweep, so that neighbours in the separator are neighbours in memory.
        int[] across = sweeps[(cut.sweep ^ 1) % SEARCH];
        for (int i = from; i < to; i++) {
            if (place[across[i]] < cut.swept && lastNeighbour(across[i]) >= cut.swept) {
                place[across[i]] = REMOVED;
                scratch[count++] = across[i];
            }
        }
        return Arrays.copyOf(scratch, count);
    }

    /** Puts the swept nodes first and drops the removed ones, keeping the order within each half. */
    private void partition(int[] order, int from, int to, int swept) {
        int kept = from;
        int later = 0;
        for (int i = from; i < to; i++) {
            int node = order[i];
            if (place[node] >= swept) {
                scratch[later++] = node;
            } else if (place[node] != REMOVED) {
                order[kept++] = node;
            }
        }
        System.arraycopy(scratch, 0, order, kept, later);
    }

    private int[] number(int sweep, int from, int to) {
        int[] order = sweeps[sweep];
        for (int i = from; i < to; i++) {
            place[order[i]] = i;
        }
        return order;
    }

    /** Every neighbour is in the node's own part, or removed. */
    private int lastNeighbour(int node) {
        int last = REMOVED;
        for (int k = graph.first[node]; k < graph.first[node + 1]; k++) {
            last = Math.max(last, place[graph.neighbours[k]]);
        }
        return last;
    }

    private int[] sortedAlong(double[] direction) {
        int[] nodes = graph.freeNodes;
        double[] heights = new double[nodes.length];
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < nodes.length; i++) {
            heights[i] = direction[0] * graph.x[nodes[i]] + direction[1] * graph.y[nodes[i]];
            lowest = Math.min(lowest, heights[i]);
            highest = Math.max(highest, heights[i]);
        }
        long[] keys = new long[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            keys[i] = Math.round((heights[i] - lowest) / (highest - lowest) * (1 << 30)) << 32 | nodes[i];
        }
        Arrays.sort(keys);
        int[] order = new int[nodes.length];
        Arrays.setAll(order, i -> (int) keys[i]);
        return order;
    }
}
