/** Tables of numbers and text, read from files as people save them. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.table;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
