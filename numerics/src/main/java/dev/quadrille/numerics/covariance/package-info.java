/** Stationary correlation functions, and their Karhunen-Loeve expansions on weighted sites. */
@NullMarked
package dev.quadrille.numerics.covariance;

import org.jspecify.annotations.NullMarked;
