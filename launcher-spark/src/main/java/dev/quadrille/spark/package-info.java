/** Spreads a run's solves over an Apache Spark cluster, whose executors each boot a Felix. */
@NullMarked
package dev.quadrille.spark;

import org.jspecify.annotations.NullMarked;
