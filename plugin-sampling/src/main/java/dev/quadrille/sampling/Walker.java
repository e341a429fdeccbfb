package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Draw;

/**
 * A state of a Markov chain in the charts of an approximation. With a standard normal position, and a chart chosen by
 * its share, the draw follows the approximation; with that law times the draw's weight, it follows the posterior.
 */
record Walker(int chart, double[] position, Draw draw) {
    double logWeight() {
        return draw.logWeight();
    }
}
