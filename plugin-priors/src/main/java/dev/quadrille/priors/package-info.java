/** The prior laws, each a service. */
@NullMarked
package dev.quadrille.priors;

import org.jspecify.annotations.NullMarked;
