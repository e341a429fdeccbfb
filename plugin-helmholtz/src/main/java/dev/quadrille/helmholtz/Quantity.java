package dev.quadrille.helmholtz;

import dev.quadrille.numerics.complex.Complex;

/** What a probe reads. */
enum Quantity {
    FAR_REAL,
    FAR_IMAG,
    FAR_ABS,
    NEAR_REAL,
    NEAR_IMAG,
    NEAR_ABS,
    SCATTERING_CROSS_SECTION,
    EXTINCTION_CROSS_SECTION,
    ABSORPTION_CROSS_SECTION;

    boolean isFar() {
        return this == FAR_REAL || this == FAR_IMAG || this == FAR_ABS;
    }

    boolean isNear() {
        return this == NEAR_REAL || this == NEAR_IMAG || this == NEAR_ABS;
    }

    /** Of a field quantity: the w for which Re(w field) is the quantity, and Re(w d field) its differential. */
    Complex selector(Complex field) {
        return switch (this) {
            case FAR_REAL, NEAR_REAL -> Complex.ONE;
            case FAR_IMAG, NEAR_IMAG -> new Complex(0, -1);
            default -> field.abs() == 0 ? Complex.ZERO : field.conjugate().times(1 / field.abs());
        };
    }

    /** Of a cross-section: how much of the scattered power it counts. */
    double scattered() {
        return this == ABSORPTION_CROSS_SECTION ? 0 : 1;
    }

    double absorbed() {
        return this == SCATTERING_CROSS_SECTION ? 0 : 1;
    }
}
