/** Stiff, sparse systems of differential equations, solved for many parameter points at once. */
@NullMarked
package dev.quadrille.massaction.ode;

import org.jspecify.annotations.NullMarked;
