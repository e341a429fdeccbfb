/** Leaf loops on which the speed of the models rests. None changes a bit with the JIT, the host or its batch. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.kernel;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
