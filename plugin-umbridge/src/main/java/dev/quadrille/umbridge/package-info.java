/** Version 1.0 of UM-Bridge's protocol: the model {@code um-bridge}, and the command {@code serve}. */
@NullMarked
package dev.quadrille.umbridge;

import org.jspecify.annotations.NullMarked;
