/** Multi-index collocation: the posterior of the continuous problem, from many coarse solves and few fine ones. */
@NullMarked
package dev.quadrille.quadrature.multiindex;

import org.jspecify.annotations.NullMarked;
