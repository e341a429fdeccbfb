package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;
import java.util.List;
import java.util.Optional;

/**
 * The boundary integral equation for one wavenumber, as a list of {@link Term}s. S and K are the single and double
 * layers, K' and T their normal derivatives, 0 is outside and 1 inside. The flux is unknown as s / balance.
 */
public final class Equation {
    final Medium outside;
    final Optional<Medium> inside;

    /** The ratio of du/dn inside to du/dn outside. */
    final Complex contrast;

    /** About s / u, so that all blocks have one size and few rows are exchanged. */
    final double balance;

    final List<Term> terms;

    /** For each field, what multiplies it outside the integrals. */
    final List<Complex> identity;

    /** The incident field's weight in the last row's right-hand side, beside its flux. */
    final Complex coupling;

    /** Sound-soft: s/2 + K's - i balance S s is the same combination of the incident wave. It has no resonances. */
    Equation(Medium outside, double radius) {
        this.outside = outside;
        inside = Optional.empty();
        contrast = Complex.ONE;
        balance = Math.max(1, outside.k().re() * radius);
        coupling = new Complex(0, -1);
        identity = List.of(Complex.real(0.5));
        terms = List.of(
                new Term(0, 0, Factor.TARGET_NORMAL).gradient(0, outside, Complex.real(-1)),
                new Term(0, 0, Factor.ONE).value(0, coupling.times(balance)));
    }

    /**
     * Mueller's equations, in which the strong singularities of T0 and T1 cancel:
     *
     * <pre>
     * (1 + a) u/2 - (K0 - a K1) u + (S0 - a c S1) s = incident u
     * (1 + c) s/2 - (T0 - T1) u + (K0' - c K1') s = incident s
     * </pre>
     *
     * Here c is the contrast. The usual a = 1 has spurious resonances for a metal of low loss, those of a cavity in it;
     * a = k1 / |k1| damps them.
     */
    Equation(Medium outside, Medium within, Complex contrast, double radius) {
        this.outside = outside;
        this.contrast = contrast;
        inside = Optional.of(within);
        balance = Math.max(1, outside.k().re() * radius);
        coupling = Complex.ZERO;
        Complex a = within.k().times(1 / within.k().abs());
        identity = List.of(a.plus(1).times(0.5), contrast.plus(1).times(0.5));
        Complex minusOne = Complex.real(-1);
        Complex t = Complex.real(1 / balance);
        terms = List.of(
                new Term(0, 0, Factor.SOURCE_NORMAL)
                        .gradient(0, outside, minusOne)
                        .gradient(1, within, a),
                new Term(0, 1, Factor.ONE)
                        .value(0, Complex.real(balance))
                        .value(1, a.times(contrast).times(-balance)),
                new Term(1, 0, Factor.NORMALS).gradient(0, outside, t.times(-1)).gradient(1, within, t),
                new Term(1, 0, Factor.PROJECTIONS)
                        .value(0, outside.squared().times(-1 / balance))
                        .value(1, within.squared().times(t))
                        .gradient(0, outside, t.times(2))
                        .gradient(1, within, t.times(-2)),
                new Term(1, 1, Factor.TARGET_NORMAL)
                        .gradient(0, outside, minusOne)
                        .gradient(1, within, contrast));
    }

    public double wavenumber() {
        return outside.k().re();
    }

    /** The larger of the wavenumbers' moduli. */
    public double largestWavenumber() {
        return Math.max(wavenumber(), inside.orElse(outside).k().abs());
    }

    public boolean absorbs() {
        return inside.orElse(outside).squared().im() > 0;
    }

    /** The unknowns at each node: u and s, or s alone. */
    int fields() {
        return identity.size();
    }

    List<Medium> media() {
        return inside.isPresent() ? List.of(outside, inside.get()) : List.of(outside);
    }
}
