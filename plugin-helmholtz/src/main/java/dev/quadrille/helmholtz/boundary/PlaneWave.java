package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.complex.ComplexVector;
import java.util.Arrays;

/** exp(i (kx x + ky y)). */
final class PlaneWave {
    private final double kx;
    private final double ky;

    PlaneWave(double wavenumber, double angle) {
        kx = wavenumber * StrictMath.cos(angle);
        ky = wavenumber * StrictMath.sin(angle);
    }

    Complex at(double x, double y) {
        return Complex.polar(1, kx * x + ky * y);
    }

    ComplexVector rightHandSide(Equation equation, Curve curve) {
        int fields = equation.fields();
        ComplexVector values = on(curve);
        ComplexVector side = new ComplexVector(fields * values.size());
        for (int j = 0; j < values.size(); j++) {
            // With one field, the flux's row takes the place of the value's.
            side.set(fields * j, values.get(j));
            side.set(fields * j + fields - 1, values.get(j).times(fluxRow(equation, curve, j)));
        }
        return side;
    }

    /** Adds the derivative of Re(weights' times the right-hand side). */
    void differentiate(Equation equation, Curve curve, ComplexVector weights, Curve.Sensitivity by) {
        int fields = equation.fields();
        ComplexVector values = on(curve);
        for (int j = 0; j < values.size(); j++) {
            Complex last = weights.get(fields * j + fields - 1).times(values.get(j));
            double byPhase = -last.times(fluxRow(equation, curve, j)).im()
                    - (fields == 2 ? weights.get(2 * j).times(values.get(j)).im() : 0);
            by.x[j] += kx * byPhase;
            by.y[j] += ky * byPhase;
            by.nx[j] -= kx * last.im() / equation.balance;
            by.ny[j] -= ky * last.im() / equation.balance;
        }
    }

    private Complex fluxRow(Equation equation, Curve curve, int j) {
        return equation.coupling.plus(new Complex(0, (kx * curve.nx[j] + ky * curve.ny[j]) / equation.balance));
    }

    private ComplexVector on(Curve curve) {
        double[] phases = new double[curve.nodes.count];
        Arrays.setAll(phases, j -> kx * curve.x[j] + ky * curve.y[j]);
        ComplexVector values = new ComplexVector(phases.length);
        values.setPhases(phases);
        return values;
    }
}
