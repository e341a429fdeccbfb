/** Triangle meshes: the unit square, Gmsh files, point location and linear elements. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.mesh;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
