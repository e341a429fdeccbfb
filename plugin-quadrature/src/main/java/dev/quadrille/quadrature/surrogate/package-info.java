/**
 * A sparse polynomial that stands in for the model. The likelihood may be a thin layer, but the model stays smooth, so
 * few solves interpolate it; any estimator can then integrate the polynomial for free.
 */
@NullMarked
package dev.quadrille.quadrature.surrogate;

import org.jspecify.annotations.NullMarked;
