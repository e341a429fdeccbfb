/** Krylov methods on operators that are known only by their products. */
@NullMarked
package dev.quadrille.lowrank.krylov;

import org.jspecify.annotations.NullMarked;
