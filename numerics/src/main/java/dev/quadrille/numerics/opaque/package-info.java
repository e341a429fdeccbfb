/** The settings of models that know their parameters and outputs only from the study. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.opaque;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
