/** What a result takes from an estimate beyond its moments: quantiles, densities, probabilities and the fit. */
@NullMarked
package dev.quadrille.engine.posterior;

import org.jspecify.annotations.NullMarked;
