package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.complex.Cylinder;
import java.util.ArrayList;
import java.util.List;

/** A term's entry where target and source are one node: (constant + byLog log v + byBend bend) v^power, v = |x'|^2. */
record Diagonal(Term term, Complex constant, Complex byLog, Complex byBend) {
    static List<Diagonal> of(Equation equation, Nodes nodes) {
        // g tends to i/4 - (gamma + log(k rho / 2)) / 2 pi, and q to (g + 1 / 4 pi) / 2.
        double unit = nodes.step / (4 * Math.PI);
        double[] constants = new double[Term.POLE];
        double[] logarithms = new double[Term.POLE];
        int first = 0;
        for (Medium medium : equation.media()) {
            Complex g = medium.k()
                    .times(0.5)
                    .log()
                    .plus(new Complex(Cylinder.EULER_GAMMA, -Math.PI / 2))
                    .times(-2 * unit)
                    .plus(-nodes.corrections[0] / (4 * Math.PI));
            System.arraycopy(new double[] {g.re(), g.im(), (g.re() + unit) / 2, g.im() / 2}, 0, constants, first, 4);
            logarithms[first] = -unit;
            logarithms[first + 2] = -unit / 2;
            first += Green.ROWS;
        }
        List<Diagonal> diagonals = new ArrayList<>();
        for (Term term : equation.terms) {
            if (term.factor == Factor.ONE || term.factor == Factor.NORMALS) {
                diagonals.add(
                        new Diagonal(term, term.regularPart(constants), term.regularPart(logarithms), Complex.ZERO));
            } else if (term.factor != Factor.PROJECTIONS) {
                double sign = term.factor == Factor.SOURCE_NORMAL ? 1 : -1;
                diagonals.add(new Diagonal(
                        term, Complex.ZERO, Complex.ZERO, term.poleWeight().times(2 * sign * unit)));
            }
        }
        return diagonals;
    }

    Complex entry(double square, double logarithm, double bend) {
        return constant.plus(byLog.times(logarithm))
                .times(term.factor == Factor.NORMALS ? square : 1)
                .plus(byBend.times(bend));
    }

    /** Adds the derivative of Re(weight times node j's entry). */
    void differentiate(Curve curve, int j, Complex weight, Curve.Sensitivity by) {
        double square = curve.squaredSpeed(j);
        double bySquare = term.factor == Factor.NORMALS
                ? weight.times(constant.plus(byLog.times(StrictMath.log(square) + 1)))
                        .re()
                : weight.times(byLog).re() / square;
        by.nx[j] += 2 * bySquare * curve.nx[j];
        by.ny[j] += 2 * bySquare * curve.ny[j];
        by.bend[j] += weight.times(byBend).re();
    }
}
