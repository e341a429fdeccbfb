/** Results and declarations as text for a terminal, the same on the command line and in the shell. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.api.text;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
