/** Quadrature in one standard variable. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.api.rule;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
