/** Quadrille's commands for any Gogo shell, in the scope {@code quadrille}. */
@NullMarked
package dev.quadrille.shell;

import org.jspecify.annotations.NullMarked;
