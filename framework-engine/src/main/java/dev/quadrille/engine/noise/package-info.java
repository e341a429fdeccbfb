/** The data's noise: how a study states it, and the likelihood that follows. */
@NullMarked
package dev.quadrille.engine.noise;

import org.jspecify.annotations.NullMarked;
