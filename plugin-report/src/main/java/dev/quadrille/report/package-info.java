/** The HTML report. Java chooses the numbers and bounds their amount; the page's scripts choose the charts. */
@NullMarked
package dev.quadrille.report;

import org.jspecify.annotations.NullMarked;
