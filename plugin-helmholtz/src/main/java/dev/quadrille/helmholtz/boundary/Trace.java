package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.ComplexVector;

/** The field u and its flux s at the nodes, or the derivatives of a number by them. */
record Trace(ComplexVector value, ComplexVector flux) {
    Trace(int count) {
        this(new ComplexVector(count), new ComplexVector(count));
    }
}
