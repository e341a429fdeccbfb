/** Commands that a plugin adds to the command line and to the shell. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.api.command;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
