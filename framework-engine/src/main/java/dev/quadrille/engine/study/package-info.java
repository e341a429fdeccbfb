/** Reads a study's tables into probes, data and a prior. */
@NullMarked
package dev.quadrille.engine.study;

import org.jspecify.annotations.NullMarked;
