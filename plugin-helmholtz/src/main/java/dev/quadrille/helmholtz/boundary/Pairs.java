package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.kernel.Loops;
import java.util.Arrays;

/**
 * Walks over the pairs of nodes j &lt; i, a batch at a time, so that each step is one loop over short arrays. A
 * function of distance serves both (i, j) and (j, i).
 */
final class Pairs {
    static final int BATCH = 256;

    /** Targets that go together, since their rows share cache lines. It divides the number of nodes. */
    private static final int GROUP = 4;

    final int[] targets = new int[BATCH];
    final int[] sources = new int[BATCH];
    final double[] rho = new double[BATCH];
    int count;

    private final double[][] factors = new double[Factor.values().length][BATCH];

    private final double[] inverseSquare = new double[BATCH];
    private final double[] corrections = new double[BATCH];
    private int group;
    private int source;

    Pairs() {
        Arrays.fill(factor(Factor.ONE), 1);
    }

    /** Rows for {@link #weigh}. */
    static double[][] newRows() {
        return new double[Term.POLE + 1 + Green.ROWS][BATCH];
    }

    double[] factor(Factor factor) {
        return factor.in(factors);
    }

    void rewind() {
        group = 0;
        source = 0;
    }

    /** Moves to the next batch, if there is one. */
    boolean advance(Curve curve) {
        int filled = 0;
        while (filled + GROUP <= BATCH && group < curve.nodes.count) {
            for (int target = Math.max(group, source + 1); target < group + GROUP; target++) {
                targets[filled] = target;
                sources[filled++] = source;
            }
            if (++source == group + GROUP) {
                group += GROUP;
                source = 0;
            }
        }
        count = filled;
        measure(curve);
        finishMeasuring();
        return count > 0;
    }

    private void measure(Curve curve) {
        double[] x = curve.x, y = curve.y, nx = curve.nx, ny = curve.ny, byDistance = curve.nodes.corrections;
        double[] atTarget = factor(Factor.TARGET_NORMAL);
        double[] atSource = factor(Factor.SOURCE_NORMAL);
        double[] normals = factor(Factor.NORMALS);
        for (int p = 0; p < count; p++) {
            int i = targets[p];
            int j = sources[p];
            double dx = x[i] - x[j];
            double dy = y[i] - y[j];
            rho[p] = dx * dx + dy * dy;
            atTarget[p] = dx * nx[i] + dy * ny[i];
            atSource[p] = dx * nx[j] + dy * ny[j];
            normals[p] = nx[i] * nx[j] + ny[i] * ny[j];
            corrections[p] = byDistance[i - j];
        }
    }

    private void finishMeasuring() {
        double[] atTarget = factor(Factor.TARGET_NORMAL);
        double[] atSource = factor(Factor.SOURCE_NORMAL);
        double[] projections = factor(Factor.PROJECTIONS);
        for (int p = 0; p < count; p++) {
            inverseSquare[p] = 1 / rho[p];
            rho[p] = Math.sqrt(rho[p]);
            projections[p] = atTarget[p] * atSource[p] * inverseSquare[p];
        }
    }

    /** Writes what {@link Term}s combine, times the quadrature's weights, or with {@code slopes} its derivative. */
    void weigh(boolean slopes, Equation equation, double step, double[][] rows) {
        int first = 0;
        for (Medium medium : equation.media()) {
            medium.green().weigh(slopes, medium.k().abs(), rho, step, corrections, count, rows, first);
            first += Green.ROWS;
        }
        double[] pole = rows[Term.POLE];
        Arrays.fill(pole, 0);
        Loops.addMultiple(pole, inverseSquare, step / (2 * Math.PI), 0, count);
        for (int p = 0; p < count && slopes; p++) {
            pole[p] *= -2 / rho[p];
        }
    }

    /** The chain rule from the batch's distances and factors to the curve. */
    void pullBack(Curve curve, double[] byRho, double[][] byFactors, Curve.Sensitivity by) {
        for (int p = 0; p < count; p++) {
            int i = targets[p];
            int j = sources[p];
            double dx = curve.x[i] - curve.x[j];
            double dy = curve.y[i] - curve.y[j];
            double byProduct = Factor.PROJECTIONS.in(byFactors)[p] * inverseSquare[p];
            double byNormals = Factor.NORMALS.in(byFactors)[p];
            double byTarget = Factor.TARGET_NORMAL.in(byFactors)[p] + byProduct * factor(Factor.SOURCE_NORMAL)[p];
            double bySource = Factor.SOURCE_NORMAL.in(byFactors)[p] + byProduct * factor(Factor.TARGET_NORMAL)[p];
            double radial = byRho[p] / rho[p] - 2 * byProduct * factor(Factor.PROJECTIONS)[p];
            double byDx = radial * dx + byTarget * curve.nx[i] + bySource * curve.nx[j];
            double byDy = radial * dy + byTarget * curve.ny[i] + bySource * curve.ny[j];
            by.x[i] += byDx;
            by.x[j] -= byDx;
            by.y[i] += byDy;
            by.y[j] -= byDy;
            by.nx[i] += byTarget * dx + byNormals * curve.nx[j];
            by.ny[i] += byTarget * dy + byNormals * curve.ny[j];
            by.nx[j] += bySource * dx + byNormals * curve.nx[i];
            by.ny[j] += bySource * dy + byNormals * curve.ny[i];
        }
    }
}
