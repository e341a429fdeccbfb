/** The published experiments, which {@code benchmarks/experiments} runs into docs/experiments.md. */
@NullMarked
package dev.quadrille.experiments;

import org.jspecify.annotations.NullMarked;
