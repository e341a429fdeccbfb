/** Reads SBML core, Levels 2 and 3. */
@NullMarked
package dev.quadrille.massaction.sbml;

import org.jspecify.annotations.NullMarked;
