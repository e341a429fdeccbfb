package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Normal;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The gamma law. Quantiles are found in log x, whose density is log-concave for every shape. */
record Gamma(double shape, double scale, double logGamma) implements Law {
    static Gamma of(double shape, double scale) {
        return new Gamma(shape, scale, LogGamma.value(shape));
    }

    @Override
    public StandardVariable standard() {
        return StandardVariable.NORMAL;
    }

    @Override
    public double fromStandard(double z) {
        double logTail = Normal.logBelow(-Math.abs(z));
        // Two guesses: Wilson and Hilferty's cube, and a lower bound from P(x) < x^k / Gamma(k + 1).
        double root = 1 - 1 / (9 * shape) + z / (3 * Math.sqrt(shape));
        double logBelow = z <= 0 ? logTail : Math.log1p(-Math.exp(logTail));
        double guess = Math.max(
                Math.log(shape) + 3 * Math.log(Math.max(0, root)), (logBelow + logGamma + Math.log(shape)) / shape);
        double log = z <= 0
                ? new Tail(this, 1).quantile(logTail, guess)
                : -new Tail(this, -1).quantile(logTail, -Math.min(guess, Math.log(2 * (shape - logTail))));
        return support().clampInside(scale * Math.exp(log));
    }

    @Override
    public double logDensity(double value) {
        double x = value / scale;
        return x >= 0 && Double.isFinite(x)
                ? Shapes.logPower(x, shape) - x - logGamma - Math.log(scale)
                : Double.NEGATIVE_INFINITY;
    }

    @Override
    public Interval support() {
        return Bounds.POSITIVE;
    }

    /** The lower tail of u = sign log x, at scale 1. */
    private record Tail(Gamma law, int sign) implements LogConcaveTail {
        @Override
        public double logDensity(double u) {
            return law.shape * sign * u - Math.exp(sign * u) - law.logGamma;
        }

        @Override
        public double score(double u) {
            return sign * (law.shape - Math.exp(sign * u));
        }

        @Override
        public double probability(double u) {
            double x = Math.exp(sign * u);
            if (x < LEAST_PROBABILITY) {
                double below = Math.exp(logDensity(u)) / law.shape;
                return sign > 0 ? below : 1 - below;
            }
            return sign > 0 ? RegularizedGamma.P.value(law.shape, x) : RegularizedGamma.Q.value(law.shape, x);
        }

        /** Abramowitz and Stegun, 6.5.29 and 6.5.32. */
        @Override
        public double farRatio(double u) {
            double x = Math.exp(sign * u);
            return sign > 0
                    ? LogConcaveTail.series(k -> x / (law.shape + 1 + k)) / law.shape
                    : LogConcaveTail.series(k -> (law.shape - 1 - k) / x) / x;
        }
    }
}
