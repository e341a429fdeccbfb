package dev.quadrille.quadrature.cubature;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rule of degree 7 by Genz and Malik (1980) for the mean over [-1, 1]^d, with one of degree 5 on the same nodes.
 * The centre comes first, and then four nodes on each axis.
 */
final class GenzMalik {
    private static final double INNER = Math.sqrt(9.0 / 70);
    private static final double OUTER = Math.sqrt(9.0 / 10);
    private static final double CORNER = Math.sqrt(9.0 / 19);

    /** @param excess the weight less that of the rule of degree 5 */
    record Node(double[] place, double weight, double excess) {}

    private final List<Node> nodes = new ArrayList<>();

    GenzMalik(int d) {
        add(new double[d], (12824 - 9120 * d + 400 * d * d) / 19683.0, (729 - 950 * d + 50 * d * d) / 729.0);
        for (int j = 0; j < d; j++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                add(with(new double[d], j, sign * INNER), 980 / 6561.0, 245 / 486.0);
                add(with(new double[d], j, sign * OUTER), (1820 - 400 * d) / 19683.0, (265 - 100 * d) / 1458.0);
            }
        }
        for (int j = 0; j < d; j++) {
            for (int k = 0; k < j; k++) {
                for (int signs = 0; signs < 4; signs++) {
                    add(
                            with(with(new double[d], j, sign(signs, 0) * OUTER), k, sign(signs, 1) * OUTER),
                            200 / 19683.0,
                            25 / 729.0);
                }
            }
        }
        for (int signs = 0; signs < 1 << d; signs++) {
            int bits = signs;
            add(IntStream.range(0, d).mapToDouble(j -> sign(bits, j) * CORNER).toArray(), 6859 / 19683.0 / (1 << d), 0);
        }
    }

    private static int sign(int bits, int place) {
        return 2 * ((bits >> place) & 1) - 1;
    }

    private static double[] with(double[] place, int axis, double value) {
        place[axis] = value;
        return place;
    }

    private void add(double[] place, double weight, double lowerWeight) {
        nodes.add(new Node(place, weight, weight - lowerWeight));
    }

    List<Node> nodes() {
        return nodes;
    }

    /** A node's weight in the fourth difference along an axis. */
    static double fourthDifference(int node, int axis) {
        if (node == 0) {
            return -12.0 / 7;
        }
        return (node - 1) / 4 != axis ? 0 : node % 2 == 1 ? 1 : -1.0 / 7;
    }

    /** How far the values along an axis lie apart. */
    static double range(double[] values, int axis) {
        int at = 1 + 4 * axis;
        return Math.abs(values[at + 1] - values[0]) + Math.abs(values[at + 3] - values[0]);
    }
}
