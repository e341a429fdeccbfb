/** What an estimator is given, and what it returns. */
@Export
@Version("1.1.0")
@NullMarked
package dev.quadrille.api.estimator;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
