/** Solves batches of points on all cores. */
@NullMarked
package dev.quadrille.engine.evaluator;

import org.jspecify.annotations.NullMarked;
