package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.kernel.Loops;
import java.util.Arrays;

/** The curve r(t) (cos t, sin t) at the nodes. Frequencies that they cannot hold are dropped, so none is aliased. */
public final class Curve {
    final Nodes nodes;
    final double[] x;
    final double[] y;
    final double[] nx;
    final double[] ny;

    /** The limit of (x_i - x_j) . n_j / |x_i - x_j|^2 as j tends to i. */
    final double[] bend;

    private final boolean log;
    private final double[] r;
    private final double[] slope;
    private final double[] second;
    private double largest;
    private double perimeter;

    /** The derivatives of a number by what a curve holds. */
    static final class Sensitivity {
        final double[] x;
        final double[] y;
        final double[] nx;
        final double[] ny;
        final double[] bend;

        Sensitivity(int count) {
            x = new double[count];
            y = new double[count];
            nx = new double[count];
            ny = new double[count];
            bend = new double[count];
        }
    }

    /** Takes the coefficients of 1, cos t, sin t, cos 2t, ... in r, or with {@code log} in its logarithm. */
    public Curve(Nodes nodes, double[] series, boolean log) {
        int n = nodes.count;
        this.nodes = nodes;

        this.log = log;
        double[] sums = new double[3 * n];
        Loops.addCombination(sums, nodes.basis, series, nodes.basis.length, 0, 3 * n);
        r = Arrays.copyOf(sums, n);
        slope = Arrays.copyOfRange(sums, n, 2 * n);
        second = Arrays.copyOfRange(sums, 2 * n, 3 * n);
        if (log) {
            Loops.exp(r);
        }
        x = new double[n];
        y = new double[n];
        nx = new double[n];
        ny = new double[n];
        bend = new double[n];
        for (int j = 0; j < n; j++) {
            if (log) {
                second[j] = r[j] * (second[j] + slope[j] * slope[j]);
                slope[j] *= r[j];
            }
            x[j] = r[j] * nodes.cos[j];
            y[j] = r[j] * nodes.sin[j];
            nx[j] = x[j] + slope[j] * nodes.sin[j];
            ny[j] = y[j] - slope[j] * nodes.cos[j];
            bend[j] = (r[j] * second[j] - slope[j] * slope[j]) / (2 * squaredSpeed(j)) - 0.5;
            largest = Math.max(largest, r[j]);
            perimeter += Math.sqrt(squaredSpeed(j)) * nodes.step;
        }
    }

    /** Whether the radius is positive and finite at every node. */
    public boolean isValid() {
        for (double radius : r) {
            if (!(radius > 0)) {
                return false;
            }
        }
        return Double.isFinite(perimeter);
    }

    public double largestRadius() {
        return largest;
    }

    public double perimeter() {
        return perimeter;
    }

    double squaredSpeed(int j) {
        return r[j] * r[j] + slope[j] * slope[j];
    }

    /** The derivatives by the coefficients that the nodes hold. */
    double[] gradient(Sensitivity by) {
        int n = nodes.count;
        double[] bySums = new double[3 * n];
        for (int j = 0; j < n; j++) {
            double byBend = by.bend[j] / (2 * squaredSpeed(j));
            double byR = (by.x[j] + by.nx[j]) * nodes.cos[j]
                    + (by.y[j] + by.ny[j]) * nodes.sin[j]
                    + byBend * (second[j] - (4 * bend[j] + 2) * r[j]);
            double bySlope = by.nx[j] * nodes.sin[j] - by.ny[j] * nodes.cos[j] - byBend * (4 * bend[j] + 4) * slope[j];
            double bySecond = byBend * r[j];
            bySums[j] = log ? byR * r[j] + bySlope * slope[j] + bySecond * second[j] : byR;
            bySums[n + j] = log ? bySlope * r[j] + 2 * bySecond * slope[j] : bySlope;
            bySums[2 * n + j] = log ? bySecond * r[j] : bySecond;
        }
        return Rows.times(nodes.basis, bySums);
    }
}
