/** What a model author implements: {@link dev.quadrille.api.model.ForwardModel}, and optional abilities beside it. */
@Export
@Version("1.0.0")
@NullMarked
package dev.quadrille.api.model;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
