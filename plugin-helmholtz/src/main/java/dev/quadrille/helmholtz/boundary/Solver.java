package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.kernel.ComplexStrips;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What all solves of a study share: tables of functions, and the kernels that the JIT has made ready. */
public final class Solver {
    private final WarmUp<ComplexStrips> kernels = ComplexStrips.warmUp();
    private final Map<Complex, Green> greens = new ConcurrentHashMap<>();

    public Equation soundSoft(double wavenumber, double radius) {
        return new Equation(medium(wavenumber, Complex.ONE), radius);
    }

    /**
     * The equation of a particle that the wave enters.
     *
     * @param index in the first quadrant
     * @param contrast the ratio of du/dn inside to du/dn outside
     * @param radius the particle's typical one, which balances the equations
     */
    public Equation penetrable(double wavenumber, double radius, Complex index, Complex contrast) {
        return new Equation(medium(wavenumber, Complex.ONE), medium(wavenumber, index), contrast, radius);
    }

    /**
     * A resolution.
     *
     * @param count a multiple of 4
     * @param coefficients the length of the radius's Fourier series
     */
    public Nodes nodes(int count, int coefficients) {
        return new Nodes(count, coefficients, kernels);
    }

    private Medium medium(double wavenumber, Complex index) {
        Complex phase = index.im() == 0 ? Complex.ONE : index.times(1 / index.abs());
        return new Medium(index.times(wavenumber), greens.computeIfAbsent(phase, Green::new));
    }
}
