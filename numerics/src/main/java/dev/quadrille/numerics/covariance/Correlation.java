package dev.quadrille.numerics.covariance;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * A correlation as a function of the distance r, in correlation lengths. It is held as a mixture of Gaussians, the sum
 * of weight_k exp(-rate_k r^2), which needs no Bessel function and gives lattice sums in closed form. Immutable.
 */
public final class Correlation {
    /** exp(-r^2 / 2). */
    public static final Correlation SQUARED_EXPONENTIAL = new Correlation(new double[] {1}, new double[] {0.5});

    private static final double NEGLIGIBLE = 1e-18;

    /** The t of a Gaussian about 1e-17 wide. Narrower ones differ from it at no distance but 0. */
    private static final double NARROWEST = -80;

    private final double[] weights;
    private final double[] rates;

    private Correlation(double[] weights, double[] rates) {
        this.weights = weights;
        this.rates = rates;
    }

    /**
     * 2^(1 - nu) / Gamma(nu) z^nu K_nu(z) with z = sqrt(2 nu) r, to about 1e-14. That is the mean of exp(-r^2 / (2 e^t))
     * where t has a density proportional to exp(nu (t - e^t)), and the trapezoidal rule in t converges exponentially.
     */
    public static Correlation matern(double nu) {
        double step = Math.min(0.25, 0.5 / Math.sqrt(nu + 2));
        DoubleUnaryOperator density = t -> StrictMath.exp(nu * (t - StrictMath.expm1(t)));
        int first = 0;
        int last = 0;
        while (first * step > NARROWEST && density.applyAsDouble(first * step) > NEGLIGIBLE) {
            first--;
        }
        while (density.applyAsDouble(last * step) > NEGLIGIBLE) {
            last++;
        }
        double[] nodes =
                IntStream.rangeClosed(first, last).mapToDouble(k -> k * step).toArray();
        double[] weights = Arrays.stream(nodes).map(density).toArray();
        // The rest of the lower tail is a geometric series.
        weights[0] /= -StrictMath.expm1(-nu * step);
        double total = Arrays.stream(weights).sum();
        return new Correlation(
                Arrays.stream(weights).map(weight -> weight / total).toArray(),
                Arrays.stream(nodes).map(t -> StrictMath.exp(-t) / 2).toArray());
    }

    double atSquared(double squaredDistance) {
        double sum = 0;
        for (int k = rates.length - 1; k >= 0 && rates[k] * squaredDistance < 745; k--) {
            sum += weights[k] * StrictMath.exp(-rates[k] * squaredDistance);
        }
        return sum;
    }

    /**
     * How far the sum over an endless lattice exceeds the integral, in units of a lattice cell's measure. Taking this
     * from the value at 0 removes the leading error that a cusp or a short correlation length causes on the lattice.
     */
    double latticeExcess(double spacing, int dimension) {
        double excess = 0;
        for (int k = 0; k < rates.length; k++) {
            double rate = rates[k] * spacing * spacing;
            double integral = StrictMath.pow(Math.PI / rate, dimension / 2.0);
            // For a wide Gaussian, Poisson's summation formula gives the difference without cancellation.
            excess += weights[k]
                    * (rate > Math.PI
                            ? StrictMath.pow(1 + offCentre(rate), dimension) - integral
                            : integral
                                    * StrictMath.expm1(
                                            dimension * StrictMath.log1p(offCentre(Math.PI * Math.PI / rate))));
        }
        return excess;
    }

    /** The sum of exp(-rate n^2) over all whole n but 0, for a rate of at least pi. */
    private static double offCentre(double rate) {
        return 2
                * IntStream.rangeClosed(1, 4)
                        .mapToDouble(n -> StrictMath.exp(-rate * n * n))
                        .sum();
    }
}
