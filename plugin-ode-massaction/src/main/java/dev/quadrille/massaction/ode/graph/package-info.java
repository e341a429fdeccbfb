/** Arithmetic as a graph without repeats: built from expressions, differentiated, and compiled to run in lanes. */
@NullMarked
package dev.quadrille.massaction.ode.graph;

import org.jspecify.annotations.NullMarked;
