/** The {@code formula} model. */
@NullMarked
package dev.quadrille.forward.formula;

import org.jspecify.annotations.NullMarked;
