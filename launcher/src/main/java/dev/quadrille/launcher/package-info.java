/** The command line: boots Apache Felix, and hands each command to the engine's service. */
@NullMarked
package dev.quadrille.launcher;

import org.jspecify.annotations.NullMarked;
