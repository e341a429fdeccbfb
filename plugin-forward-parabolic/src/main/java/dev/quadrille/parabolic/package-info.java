/** Diffusion on a line, with an unknown coefficient. */
@NullMarked
package dev.quadrille.parabolic;

import org.jspecify.annotations.NullMarked;
