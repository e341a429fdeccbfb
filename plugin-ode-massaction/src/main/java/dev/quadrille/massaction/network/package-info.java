/** Reaction networks as expressions, whichever file they came from. */
@NullMarked
package dev.quadrille.massaction.network;

import org.jspecify.annotations.NullMarked;
