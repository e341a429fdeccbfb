/** Keeps a run's finished solves in its result folder, so that a later run need not repeat them. */
@NullMarked
package dev.quadrille.engine.journal;

import org.jspecify.annotations.NullMarked;
