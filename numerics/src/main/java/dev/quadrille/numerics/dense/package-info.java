/** Dense algebra on a few long vectors, each an array of its own, in loops that the JIT makes fast at once. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.dense;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
