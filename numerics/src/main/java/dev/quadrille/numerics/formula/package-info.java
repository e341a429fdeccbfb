/** Formulas in a study: parsed once, compiled, and able to run nothing but arithmetic. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.formula;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
