/**
 * Nystrom's method for scattering by a star-shaped curve x(t), with Kress's rule for the logarithm.
 *
 * <p>The unknowns are the total field u on the curve and its flux s = |x'| du/dn, taken outside. Normals have the length
 * |x'|, so no square root of it limits the convergence. A derivative by a complex z is the b in dJ = Re(b dz).
 */
@NullMarked
package dev.quadrille.helmholtz.boundary;

import org.jspecify.annotations.NullMarked;
