/** Writes results as JSON, CSV and VTU. */
@NullMarked
package dev.quadrille.engine.output;

import org.jspecify.annotations.NullMarked;
