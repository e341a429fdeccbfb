/** Fields that depend on the parameters: mean + sum of y_j mode_j, or its exponential. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.expansion;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
