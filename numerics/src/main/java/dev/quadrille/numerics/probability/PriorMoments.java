package dev.quadrille.numerics.probability;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Each parameter's prior mean and standard deviation; NaN where the parameters depend on each other, but for a Gaussian law. */
public final class PriorMoments {
    public static final Moments UNKNOWN = new Moments(Double.NaN, Double.NaN);

    private static final int NODES = 1024;
    private static final double NORMAL_REACH = 10;

    private PriorMoments() {}

    public static List<Moments> of(JointLaw prior) {
        if (prior instanceof IndependentLaws independent) {
            Map<Law, Moments> known = new HashMap<>();
            return independent.laws().stream()
                    .map(law -> known.computeIfAbsent(law, PriorMoments::of))
                    .toList();
        }
        if (prior instanceof GaussianLaw gaussian) {
            double[] mean = gaussian.mean();
            double[] variances = gaussian.variances();
            return IntStream.range(0, mean.length)
                    .mapToObj(j -> new Moments(mean[j], Math.sqrt(variances[j])))
                    .toList();
        }
        return Collections.nCopies(prior.dimension(), UNKNOWN);
    }

    private static Moments of(Law law) {
        return of(law, _ -> 1);
    }

    /**
     * The moments of a law whose density is multiplied by a function of its standard variable. It is Gauss's two-point
     * rule on equal cells of that variable, about the median so that an offset costs no digits.
     */
    public static Moments of(Law law, DoubleUnaryOperator tilt) {
        boolean normal = law.standard() == StandardVariable.NORMAL;
        double median = law.fromStandard(0);
        double mass = 0;
        double first = 0;
        double second = 0;
        for (int i = 0; i < NODES; i++) {
            double standard = ((2.0 * (i - i % 2) + 2 + (i % 2 * 2 - 1) * 2 / Math.sqrt(3)) / NODES - 1)
                    * (normal ? NORMAL_REACH : 1);
            double weight = (normal ? StrictMath.exp(-standard * standard / 2) : 1) * tilt.applyAsDouble(standard);
            double offset = law.fromStandard(standard) - median;
            mass += weight;
            first += weight * offset;
            second += weight * offset * offset;
        }
        double shift = first / mass;
        return new Moments(median + shift, Math.sqrt(second / mass - shift * shift));
    }
}
