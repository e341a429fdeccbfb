/**
 * Finds the posterior by Gauss-Newton steps, and builds charts about what it finds. All work is in the prior's standard
 * variables: normal ones have the prior N(0, 1), and uniform ones live in [-1, 1].
 */
@NullMarked
package dev.quadrille.laplace;

import org.jspecify.annotations.NullMarked;
