package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Normal;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/** The beta law. Quantiles are found in log(x / (1 - x)), whose density is log-concave for all shapes. */
record Beta(StandardVariable standard, double alpha, double beta, Interval support, double logBeta) implements Law {
    /** Near an end, the quantile of p goes like p^(1 / shape); above this, the normal variable needs fewer nodes. */
    private static final double MOST_UNIFORM_SHAPE = 1.25;

    static Beta of(double alpha, double beta, Interval support) {
        StandardVariable standard =
                Math.max(alpha, beta) <= MOST_UNIFORM_SHAPE ? StandardVariable.UNIFORM : StandardVariable.NORMAL;
        return new Beta(standard, alpha, beta, support, LogBeta.value(alpha, beta));
    }

    @Override
    public double fromStandard(double value) {
        double logTail = Normal.logTail(standard, value);
        double logit = value <= 0
                ? new Tail(alpha, beta, logBeta).quantile(logTail)
                : -new Tail(beta, alpha, logBeta).quantile(logTail);
        double distance = (support.upper() - support.lower()) * logistic(-Math.abs(logit));
        return support.clampInside(logit <= 0 ? support.lower() + distance : support.upper() - distance);
    }

    @Override
    public double logDensity(double value) {
        if (!support.contains(value)) {
            return Double.NEGATIVE_INFINITY;
        }
        double width = support.upper() - support.lower();
        return Shapes.logPower((value - support.lower()) / width, alpha)
                + Shapes.logPower((support.upper() - value) / width, beta)
                - logBeta
                - Math.log(width);
    }

    private static double logistic(double u) {
        return 1 / (1 + Math.exp(-u));
    }

    /** The lower tail of u = log(x / (1 - x)). */
    private record Tail(double a, double b, double logBeta) implements LogConcaveTail {
        double quantile(double logProbability) {
            // The density lies below exp(a u) / B and exp(-b u) / B, which bounds u; between, it is nearly Gaussian.
            double least = (logProbability + logBeta + Math.log(a)) / a;
            double most = -(Math.log1p(-Math.exp(logProbability)) + logBeta + Math.log(b)) / b;
            double gaussian = Math.log(a / b) + Normal.quantile(logProbability) * Math.sqrt(1 / a + 1 / b);
            return quantile(logProbability, Math.max(least, Math.min(most, gaussian)));
        }

        @Override
        public double logDensity(double u) {
            return (u < 0 ? a : -b) * u - (a + b) * Math.log1p(Math.exp(-Math.abs(u))) - logBeta;
        }

        @Override
        public double score(double u) {
            return a * logistic(-u) - b * logistic(u);
        }

        @Override
        public double probability(double u) {
            double toEnd = logistic(-Math.abs(u));
            if (toEnd < LEAST_PROBABILITY) {
                return u < 0 ? Math.exp(logDensity(u)) / a : 1 - Math.exp(logDensity(u)) / b;
            }
            return u < 0 ? RegularizedBeta.value(toEnd, a, b) : RegularizedBeta.complement(toEnd, b, a);
        }

        /** The hypergeometric series F(a + b, 1; a + 1; x) / a. */
        @Override
        public double farRatio(double u) {
            double x = logistic(u);
            return LogConcaveTail.series(k -> x * (a + b + k) / (a + 1 + k)) / a;
        }
    }
}
