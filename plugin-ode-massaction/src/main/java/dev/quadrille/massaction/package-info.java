/** The {@code mass-action} model. */
@NullMarked
package dev.quadrille.massaction;

import org.jspecify.annotations.NullMarked;
