/** The console of {@code quadrille shell}. Its commands come from other bundles. */
@NullMarked
package dev.quadrille.launcher.shell;

import org.jspecify.annotations.NullMarked;
