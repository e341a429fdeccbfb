/** One host, run in three ways. See docs/embedding.md. */
@NullMarked
package dev.quadrille.example;

import org.jspecify.annotations.NullMarked;
