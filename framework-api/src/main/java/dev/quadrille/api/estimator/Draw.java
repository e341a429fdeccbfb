package dev.quadrille.api.estimator;

/**
 * A weighted point of the posterior.
 *
 * @param standard the prior's standard variables; do not change them
 */
public record Draw(double[] standard, Solution solution, double logWeight) {
    public Draw scaled(double logFactor) {
        return new Draw(standard, solution, logWeight + logFactor);
    }
}
