/** What all services share: their name and settings, and the errors that point into a study. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
