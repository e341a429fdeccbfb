package dev.quadrille.elliptic;

import java.util.BitSet;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The stiffness matrix as a network: K is the sum over the links of conductance * (e_from - e_to)(e_from - e_to)'. A
 * link's conductance is a weighted sum of the coefficient in the cells beside it.
 *
 * @param cells two for each link; where there is only one, the other has weight 0
 */
record Network(int nodes, int[] from, int[] to, int[] cells, double[] weights) {
    int links() {
        return from.length;
    }

    double conductance(int link, double[] coefficient) {
        return weights[2 * link] * coefficient[cells[2 * link]]
                + weights[2 * link + 1] * coefficient[cells[2 * link + 1]];
    }

    /** Subtracts from each cell's sensitivity the derivative of a' K b by its coefficient. */
    void subtractDerivative(double[] a, double[] b, double[] sensitivity) {
        for (int link = 0; link < links(); link++) {
            double product = (a[from[link]] - a[to[link]]) * (b[from[link]] - b[to[link]]);
            sensitivity[cells[2 * link]] -= weights[2 * link] * product;
            sensitivity[cells[2 * link + 1]] -= weights[2 * link + 1] * product;
        }
    }

    /** A node that no path joins to any of the given ones. */
    OptionalInt nodeCutOffFrom(BitSet anchors) {
        int[] parents = IntStream.range(0, nodes).toArray();
        for (int link = 0; link < links(); link++) {
            int a = root(parents, from[link]);
            int b = root(parents, to[link]);
            parents[Math.max(a, b)] = Math.min(a, b);
        }
        BitSet anchored = new BitSet();
        anchors.stream().forEach(node -> anchored.set(root(parents, node)));
        return IntStream.range(0, nodes)
                .filter(node -> !anchored.get(root(parents, node)))
                .findFirst();
    }

    private static int root(int[] parents, int node) {
        while (parents[node] != node) {
            parents[node] = parents[parents[node]];
            node = parents[node];
        }
        return node;
    }
}
