package dev.quadrille.helmholtz.boundary;

/** Gauss-Legendre panels that span four nodes each, and the interpolation onto them and onto their halves. */
final class Panels {
    static final int POINTS = 16;

    private static final int NODES_SPANNED = 4;

    /** Where the first panel starts, in panels. It keeps the joints away from the round angles that probes have. */
    static final double OFFSET = 0.0954915;

    /** On [0, 1]. */
    private static final double[] PLACES = new double[POINTS];

    private static final double[] WEIGHTS = new double[POINTS];

    static {
        for (int i = 0; i < POINTS; i++) {
            // Newton's method on Legendre's polynomial.
            double x = -StrictMath.cos(Math.PI * (i + 0.75) / (POINTS + 0.5));
            double slope = 0;
            for (int iteration = 0; iteration < 6; iteration++) {
                double value = 1;
                double lower = 0;
                for (int n = 1; n <= POINTS; n++) {
                    double next = ((2 * n - 1) * x * value - (n - 1) * lower) / n;
                    lower = value;
                    value = next;
                }
                slope = POINTS * (x * value - lower) / (x * x - 1);
                x -= value / slope;
            }
            PLACES[i] = (x + 1) / 2;
            WEIGHTS[i] = 1 / ((1 - x * x) * slope * slope);
        }
    }

    final int count;
    final double width;

    /** For each node, its trigonometric cardinal function at every panel's points. */
    final double[][] fromNodes;

    /** For the left and the right half, each point's Lagrange polynomial at that half's points. */
    final double[][][] toHalves = new double[2][POINTS][POINTS];

    Panels(int nodes) {
        count = nodes / NODES_SPANNED;
        width = 2 * Math.PI / count;
        int size = count * POINTS;
        fromNodes = new double[nodes][size];
        for (int j = 0; j < nodes; j++) {
            for (int i = 0; i < size; i++) {
                fromNodes[j][i] = j < NODES_SPANNED
                        ? cardinal(
                                nodes, NODES_SPANNED * (i / POINTS) - j, NODES_SPANNED * (OFFSET + PLACES[i % POINTS]))
                        : fromNodes[j - NODES_SPANNED][i < POINTS ? i + size - POINTS : i - POINTS];
            }
        }
        for (int half = 0; half < 2; half++) {
            for (int to = 0; to < POINTS; to++) {
                double[] polynomials = lagrange((half + PLACES[to]) / 2);
                for (int from = 0; from < POINTS; from++) {
                    toHalves[half][from][to] = polynomials[from];
                }
            }
        }
    }

    static double weight(int point) {
        return WEIGHTS[point];
    }

    /** Each point's Lagrange polynomial at a place in [0, 1]. */
    static double[] lagrange(double place) {
        double[] values = new double[POINTS];
        for (int i = 0; i < POINTS; i++) {
            double above = 1;
            double below = 1;
            for (int j = 0; j < POINTS; j++) {
                above *= j == i ? 1 : place - PLACES[j];
                below *= j == i ? 1 : PLACES[i] - PLACES[j];
            }
            values[i] = above / below;
        }
        return values;
    }

    /** At {@code whole + part} steps from the node; they are kept apart so that no digit of the part is lost. */
    private static double cardinal(int nodes, int whole, double part) {
        double rest = part - Math.rint(part);
        int steps = Math.floorMod(whole + (int) Math.rint(part) + nodes / 2, nodes) - nodes / 2;
        return (steps % 2 == 0 ? 1 : -1)
                * StrictMath.sin(Math.PI * rest)
                / (nodes * StrictMath.tan(Math.PI * (steps + rest) / nodes));
    }
}
