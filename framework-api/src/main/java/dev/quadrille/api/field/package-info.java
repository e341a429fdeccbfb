/** Numbers spread over a grid or a mesh: what models offer, and writers draw. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.api.field;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
