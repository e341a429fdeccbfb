/** Chooses among the installed estimators, and changes course when one does not suit. */
@NullMarked
package dev.quadrille.auto;

import org.jspecify.annotations.NullMarked;
