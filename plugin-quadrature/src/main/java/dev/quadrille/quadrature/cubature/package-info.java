/** Cubature by adaptive subdivision, for a few unknowns. */
@NullMarked
package dev.quadrille.quadrature.cubature;

import org.jspecify.annotations.NullMarked;
