/** The ways to multiply by the prior covariance of a linear evolution's outputs, each with a bound on its error. */
@NullMarked
package dev.quadrille.lowrank.route;

import org.jspecify.annotations.NullMarked;
