/** Priors, each a map from independent standard variables to a model's parameters. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.api.prior;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
