/** Reads parameter estimation problems in PEtab, version 1. */
@NullMarked
package dev.quadrille.massaction.petab;

import org.jspecify.annotations.NullMarked;
