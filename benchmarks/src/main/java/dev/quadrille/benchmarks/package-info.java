/** Timings beside the fastest peers. Each class named ...Benchmark is one name for the script "run". */
@NullMarked
package dev.quadrille.benchmarks;

import org.jspecify.annotations.NullMarked;
