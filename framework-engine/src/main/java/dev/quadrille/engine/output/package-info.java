/** Writes results as JSON and CSV. */
@NullMarked
package dev.quadrille.engine.output;

import org.jspecify.annotations.NullMarked;
