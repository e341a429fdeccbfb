package dev.quadrille.convection;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Domain;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.FormulaSetting;
import dev.quadrille.numerics.mesh.Assembly;
import dev.quadrille.numerics.sparse.SparseMatrix;
import java.util.Arrays;
import java.util.List;

/**
 * The matrices of M q_t + L q = M f. SUPG (Brooks and Hughes, 1982) tests the whole equation with
 * phi + delta wind . grad phi, so it changes M as well as L, and a solution of the equation still satisfies it.
 */
record Transport(SparseMatrix mass, SparseMatrix operator) {
    enum Stabilisation {
        SUPG,
        NONE
    }

    static final Setting<List<Formula>> WIND = FormulaSetting.of(
                    "wind", "the velocity's two components, taken at centroids", "x", "y")
            .list()
            .orElse(List.of(0, 0));
    static final Setting<Stabilisation> STABILISATION = Setting.choice(
                    "stabilisation", "streamline upwinding, or plain Galerkin", Stabilisation.class)
            .orElse("supg");

    static Transport of(Domain domain, double diffusion, Settings settings) {
        double[][] wind = wind(domain, settings);
        Assembly assembly = new Assembly(domain);
        SparseMatrix mass = assembly.mass();
        SparseMatrix operator = assembly.stiffness(diffusion);
        if (Vectors.norm(wind) == 0) {
            return new Transport(mass, operator);
        }
        Streamlines flow =
                new Streamlines(domain, assembly, wind, diffusion, settings.get(STABILISATION) == Stabilisation.SUPG);
        return new Transport(
                flow.upwind ? mass.plus(1, assembly.matrix(false, flow::mass)) : mass,
                operator.plus(1, assembly.matrix(false, flow::convection)));
    }

    private static double[][] wind(Domain domain, Settings settings) {
        List<Formula> formulas = settings.get(WIND);
        if (formulas.size() != 2) {
            throw settings.error(WIND, "has " + formulas.size() + " components; give two, such as [1, \"-x\"]");
        }
        double[][] wind = new double[2][domain.cells()];
        double[] centroid = new double[2];
        for (int cell = 0; cell < domain.cells() && settings.has(WIND); cell++) {
            for (int axis = 0; axis < 2; axis++) {
                double[] at = domain.mesh().nodes()[axis];
                centroid[axis] =
                        (at[domain.corner(cell, 0)] + at[domain.corner(cell, 1)] + at[domain.corner(cell, 2)]) / 3;
            }
            for (int axis = 0; axis < 2; axis++) {
                wind[axis][cell] = formulas.get(axis).evaluate(centroid);
                if (!Double.isFinite(wind[axis][cell])) {
                    throw settings.error(
                            WIND,
                            "is " + wind[axis][cell] + " at x = " + centroid[0] + ", y = " + centroid[1]
                                    + "; it must be finite");
                }
            }
        }
        return wind;
    }

    private static final class Streamlines {
        private final Domain domain;
        private final Assembly assembly;
        private final double[][] wind;
        private final double diffusion;
        private final boolean upwind;
        private final double[] dy = new double[3];

        /** wind . grad phi for each corner of the cell at hand. */
        private final double[] slopes = new double[3];

        Streamlines(Domain domain, Assembly assembly, double[][] wind, double diffusion, boolean upwind) {
            this.domain = domain;
            this.assembly = assembly;
            this.wind = wind;
            this.diffusion = diffusion;
            this.upwind = upwind;
        }

        void mass(int cell, double[][] entries) {
            double delta = enter(cell);
            for (int i = 0; i < 3; i++) {
                Arrays.fill(entries[i], delta * slopes[i] * domain.measure(cell) / 3);
            }
        }

        void convection(int cell, double[][] entries) {
            double delta = enter(cell);
            double area = domain.measure(cell);
            for (int i = 0; i < 3; i++) {
                for (int j = 0; j < 3; j++) {
                    entries[i][j] = area * (1.0 / 3 + delta * slopes[i]) * slopes[j];
                }
            }
        }

        /** Sets the slopes, and gives delta = h / (2 |wind|) (coth Pe - 1 / Pe), with h the cell's length along the wind. */
        private double enter(int cell) {
            double u = wind[0][cell];
            double v = wind[1][cell];
            assembly.gradients(cell, slopes, dy);
            double rate = 0;
            for (int k = 0; k < 3; k++) {
                slopes[k] = u * slopes[k] + v * dy[k];
                rate += Math.abs(slopes[k]);
            }
            if (!upwind || rate == 0) {
                return 0;
            }
            double peclet = (u * u + v * v) / (rate * diffusion);
            return (peclet < 1e-3 ? peclet / 3 : 1 / StrictMath.tanh(peclet) - 1 / peclet) / rate;
        }
    }
}
