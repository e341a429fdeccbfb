/** The quadrature rules, each a service. */
@NullMarked
package dev.quadrille.quadrature.rule;

import org.jspecify.annotations.NullMarked;
