package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds weighted Leja points by maximising f(x) = log x + sum of log |x^2 - x_j^2| - decay x^2 / 2. It is strongly
 * concave in each gap between nodes, so one value and slope bound it there, and only promising gaps are searched.
 */
final class LejaSequence {
    private static final int MOST_STEPS = 100;

    private final double decay;
    private final double[] nodes;
    private final List<Gap> gaps = new ArrayList<>();
    private int count = 1;

    private LejaSequence(double decay, int pairs) {
        this.decay = decay;
        this.nodes = new double[pairs + 1];
    }

    /** 0, then the positive node of each pair. */
    static double[] of(StandardVariable variable, int pairs) {
        boolean uniform = variable == StandardVariable.UNIFORM;
        LejaSequence sequence = new LejaSequence(uniform ? 0 : 0.5, pairs);
        if (uniform) {
            sequence.nodes[sequence.count++] = 1;
        }
        sequence.open(0, uniform ? 1 : Double.POSITIVE_INFINITY);
        while (sequence.count <= pairs) {
            sequence.addPair();
        }
        return sequence.nodes;
    }

    private void addPair() {
        Gap best = mostPromising();
        while (!best.atPeak) {
            best.climb();
            best = mostPromising();
        }
        nodes[count++] = best.x;
        gaps.remove(best);
        for (Gap gap : gaps) {
            gap.include(best.x);
        }
        open(best.lower, best.x);
        open(best.x, best.upper);
    }

    private void open(double lower, double upper) {
        Gap gap = new Gap(lower, upper);
        gap.climb();
        gaps.add(gap);
    }

    private Gap mostPromising() {
        Gap best = gaps.getFirst();
        for (Gap gap : gaps) {
            best = gap.bound() > best.bound() ? gap : best;
        }
        return best;
    }

    /** The space between two neighbouring nodes, with f and f' at one point in it. */
    private final class Gap {
        final double lower;
        final double upper;
        double x;
        double value;
        double slope;
        boolean atPeak;

        Gap(double lower, double upper) {
            this.lower = lower;
            this.upper = upper;
            this.x = Double.isFinite(upper) ? (lower + upper) / 2 : lower + 1;
        }

        /** The two ends alone make -f'' at least 8 / width^2. */
        double bound() {
            double curvature = decay + 8 / ((upper - lower) * (upper - lower));
            return value + slope * slope / (2 * curvature);
        }

        void include(double node) {
            double factor = (x - node) * (x + node);
            value += StrictMath.log(Math.abs(factor));
            slope += 2 * x / factor;
            atPeak = false;
        }

        /** Newton's method on f', never more than halfway to an end. */
        void climb() {
            double step = 1;
            for (int steps = 0; steps < MOST_STEPS && Math.abs(step) > 1e-14 * x; steps++) {
                double first = 1 / x - decay * x;
                double second = 1 / (x * x) + decay;
                for (int j = 1; j < count; j++) {
                    double inverse = 1 / ((x - nodes[j]) * (x + nodes[j]));
                    first += 2 * x * inverse;
                    second += 2 * (x * x + nodes[j] * nodes[j]) * inverse * inverse;
                }
                step = Math.max((lower - x) / 2, Math.min((upper - x) / 2, first / second));
                x += step;
            }
            value = StrictMath.log(x) - decay * x * x / 2;
            for (int j = 1; j < count; j++) {
                include(nodes[j]);
            }
            slope = 0;
            atPeak = true;
        }
    }
}
