package dev.quadrille.parabolic;

import dev.quadrille.numerics.mesh.Halving;

/**
 * Equal cells on (0, 1) and equal steps on (0, endTime].
 *
 * @param atCorners whether fields are sampled as {@link Halving} explains
 */
record Grid(int cells, int steps, double endTime, boolean atCorners) {
    /** The first Gauss point's place in its cell. */
    static final double GAUSS = 0.5 - 0.5 / Math.sqrt(3);

    double tau() {
        return endTime / steps;
    }

    double time(int step) {
        return step == steps ? endTime : endTime * step / steps;
    }

    double[] midpoints() {
        double[] x = new double[cells];
        for (int cell = 0; cell < cells; cell++) {
            x[cell] = Halving.site(cell, atCorners) / cells;
        }
        return x;
    }

    /** Two for each cell. */
    double[] gaussPoints() {
        double first = atCorners ? Halving.INSET : GAUSS;
        double[] x = new double[2 * cells];
        for (int cell = 0; cell < cells; cell++) {
            x[2 * cell] = (cell + first) / cells;
            x[2 * cell + 1] = (cell + (1 - first)) / cells;
        }
        return x;
    }

    /** The load of a function given at the Gauss points, in units that give the mass matrix the rows (1, 4, 1). */
    double[] load(double[] f) {
        double[] load = new double[cells + 1];
        for (int node = 1; node < cells; node++) {
            load[node] =
                    3 * ((1 - GAUSS) * (f[2 * node - 1] + f[2 * node]) + GAUSS * (f[2 * node - 2] + f[2 * node + 1]));
        }
        return load;
    }

    /** What turns a coefficient into the conductances of M + duration K, in the same units. */
    double conductance(double duration) {
        return 6.0 * cells * cells * duration;
    }
}
