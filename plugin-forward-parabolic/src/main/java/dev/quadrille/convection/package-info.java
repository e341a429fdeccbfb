/** Convection and diffusion in time on a triangle mesh, with an unknown initial state or source. */
@NullMarked
package dev.quadrille.convection;

import org.jspecify.annotations.NullMarked;
