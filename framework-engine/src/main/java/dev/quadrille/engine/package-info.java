/** Runs studies with whichever plugins are installed. {@link dev.quadrille.engine.Engine} is the way in without OSGi. */
@NullMarked
package dev.quadrille.engine;

import org.jspecify.annotations.NullMarked;
