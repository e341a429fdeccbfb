package dev.quadrille.helmholtz;

import dev.quadrille.api.Origin;
import java.util.List;

/**
 * The probes at one wavenumber, which share a factorisation.
 *
 * @param origin where that wavenumber was first written
 */
record Light(double wavenumber, Origin origin, List<Illumination> illuminations) {}
