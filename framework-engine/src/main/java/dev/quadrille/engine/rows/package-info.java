/** Named rows, and the rows and events that are formulas of them. */
@NullMarked
package dev.quadrille.engine.rows;

import org.jspecify.annotations.NullMarked;
