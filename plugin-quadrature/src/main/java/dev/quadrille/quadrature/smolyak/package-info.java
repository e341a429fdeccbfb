/**
 * Dimension-adaptive Smolyak quadrature of Theta = exp(-Phi) and of Theta times each quantity (Gerstner and Griebel,
 * 2003; Schillings and Schwab, 2013).
 *
 * <p>A {@code Refinement} grows the {@code SparseGrid} until it claims the tolerance. {@code Surpluses} holds the
 * integrals, and {@code SpotCheck} tests the claim at random points.
 */
@NullMarked
package dev.quadrille.quadrature.smolyak;

import org.jspecify.annotations.NullMarked;
