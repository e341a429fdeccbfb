/** The model {@code helmholtz}: its settings and probes, the particle's radius, and the choice of resolution. */
@NullMarked
package dev.quadrille.helmholtz;

import org.jspecify.annotations.NullMarked;
