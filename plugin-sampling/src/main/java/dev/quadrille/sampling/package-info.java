/** Estimators that sample: quasi-Monte Carlo, sequential Monte Carlo and Markov chains. */
@NullMarked
package dev.quadrille.sampling;

import org.jspecify.annotations.NullMarked;
