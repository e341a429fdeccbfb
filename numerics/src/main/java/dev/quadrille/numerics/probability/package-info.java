/** The normal law far into its tails, and posterior moments with their errors. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.numerics.probability;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
