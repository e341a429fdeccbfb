/** The command {@code new-model}, with the templates of the project that it writes. */
@NullMarked
package dev.quadrille.newmodel;

import org.jspecify.annotations.NullMarked;
