package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.ComplexVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The solutions on one curve, at one wavenumber, for several incidences. One thread uses it at a time. */
public final class Scattering implements AutoCloseable {
    private final Equation equation;
    private final Curve curve;
    private final Matrix matrix;
    private final List<Wave> waves = new ArrayList<>();

    /** Solves for plane waves that travel at the given angles. */
    public Scattering(Equation equation, Curve curve, double[] incidences) {
        this.equation = equation;
        this.curve = curve;
        matrix = curve.nodes.borrowMatrix(equation.fields());
        matrix.assemble(equation, curve);
        matrix.lu.factorise();
        List<ComplexVector> sides = new ArrayList<>();
        for (double incidence : incidences) {
            sides.add(new PlaneWave(equation.wavenumber(), incidence).rightHandSide(equation, curve));
        }
        matrix.lu.solve(sides);
        for (int i = 0; i < incidences.length; i++) {
            waves.add(new Wave(equation, curve, new PlaneWave(equation.wavenumber(), incidences[i]), sides.get(i)));
        }
    }

    public Wave wave(int incidence) {
        return waves.get(incidence);
    }

    /**
     * The derivative of a number by the curve's Fourier coefficients: one transposed solve for each incidence that it
     * depends on.
     *
     * @param seeds for each of those, the number's direct derivatives
     */
    public double[] gradient(List<Wave.Seed> seeds) {
        Curve.Sensitivity by = new Curve.Sensitivity(curve.nodes.count);
        List<Matrix.Sandwich> sandwiches = new ArrayList<>();
        for (Wave.Seed seed : seeds) {
            ComplexVector adjoint = seed.pullBack(by);
            matrix.lu.solveTransposed(adjoint);
            seed.wave.incident.differentiate(equation, curve, adjoint, by);
            Arrays.setAll(adjoint.re, i -> -adjoint.re[i]);
            Arrays.setAll(adjoint.im, i -> -adjoint.im[i]);
            sandwiches.add(new Matrix.Sandwich(adjoint, seed.wave.unknowns));
        }
        matrix.differentiate(equation, curve, sandwiches, by);
        return curve.gradient(by);
    }

    /** Lets another solve use the matrix's memory. The waves stay valid, but no gradient may follow. */
    @Override
    public void close() {
        curve.nodes.giveBack(matrix);
    }
}
