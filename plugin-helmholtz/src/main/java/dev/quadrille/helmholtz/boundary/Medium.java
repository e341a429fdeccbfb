package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;

/** One side of the boundary, with its wavenumber. */
record Medium(Complex k, Green green) {
    Complex squared() {
        return k.times(k);
    }
}
