/** Complex numbers, cylinder functions, Fourier series and dense LU, as wave problems need them. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.complex;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
