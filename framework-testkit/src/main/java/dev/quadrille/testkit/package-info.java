/** Contract tests for plugins, and the set-ups that run a plugin without the engine. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.testkit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
