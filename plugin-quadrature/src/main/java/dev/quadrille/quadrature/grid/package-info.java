/** Sparse grids that grow where they are told to, for quadrature and for interpolation alike. */
@NullMarked
package dev.quadrille.quadrature.grid;

import org.jspecify.annotations.NullMarked;
