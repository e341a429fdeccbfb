/** The Gaussian posterior of a linear evolution, from the few directions that its data inform. */
@NullMarked
package dev.quadrille.lowrank;

import org.jspecify.annotations.NullMarked;
