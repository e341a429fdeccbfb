/** The model {@code command}, which runs a program once a point. */
@NullMarked
package dev.quadrille.command;

import org.jspecify.annotations.NullMarked;
