/** Running studies: the service that the command line and any other host call, and its results. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.api.study;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
