/** Sparse factorisations for matrices on meshes: ordered and analysed once, factored many times. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.sparse;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
