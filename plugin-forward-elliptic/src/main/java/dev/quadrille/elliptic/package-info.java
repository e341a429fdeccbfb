/** The model -div(u grad q) = source, on an interval or a triangle mesh. */
@NullMarked
package dev.quadrille.elliptic;

import org.jspecify.annotations.NullMarked;
