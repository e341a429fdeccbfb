package dev.quadrille.forward.formula;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.Accuracy;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Judges how accurate an output is from its rounding bounds at a few points of the support. Too small a figure only
 * makes an estimator work harder, while too large a one hides real errors, so an output that varies gets its least.
 */
final class RoundingErrors {
    private static final int SAMPLES = 12;
    /** How far the samples go along a support that has no end. */
    private static final double REACH = 4;
    /** A larger relative error comes from cancellation at the samples, and may not hold elsewhere. */
    private static final double MOST_RELATIVE = 1e-8;

    private final double[][] points;

    /** Takes a Latin hypercube, so that each parameter is seen over its whole range. */
    RoundingErrors(List<Interval> supports) {
        points = new double[SAMPLES][supports.size()];
        SplittableRandom random = new SplittableRandom(1);
        for (int j = 0; j < supports.size(); j++) {
            Interval support = supports.get(j);
            double centre = Math.max(support.lower(), Math.min(support.upper(), 0));
            double lower = Double.isFinite(support.lower()) ? support.lower() : centre - REACH;
            double upper = Double.isFinite(support.upper()) ? support.upper() : centre + REACH;
            for (int s = 0; s < SAMPLES; s++) {
                double share = (s + random.nextDouble()) / SAMPLES;
                int place = random.nextInt(s + 1);
                points[s][j] = points[place][j];
                points[place][j] = (1 - share) * lower + share * upper;
            }
        }
    }

    Accuracy of(Probe probe) {
        List<Rounded> samples = new ArrayList<>();
        boolean plain = true;
        for (double[] point : points) {
            Rounded sample = Rounded.of(probe.formula().expression(), probe, point);
            if (Double.isFinite(sample.value()) && Double.isFinite(sample.error())) {
                samples.add(sample);
                plain &= sample.error() <= Accuracy.ROUNDING.at(sample.value());
            }
            // Most outputs cancel nothing, and there may be very many.
            if (plain && samples.size() == 2) {
                break;
            }
        }
        return plain ? Accuracy.ROUNDING : summarise(samples);
    }

    private static Accuracy summarise(List<Rounded> samples) {
        Range absolute = new Range();
        Range relative = new Range();
        double highestFloor = Double.NEGATIVE_INFINITY;
        double lowestCeiling = Double.POSITIVE_INFINITY;
        for (Rounded sample : samples) {
            absolute.add(sample.error());
            relative.add(sample.error() == 0 ? 0 : sample.error() / Math.abs(sample.value()));
            highestFloor = Math.max(highestFloor, sample.value() - sample.error());
            lowestCeiling = Math.min(lowestCeiling, sample.value() + sample.error());
        }
        double rounding = Accuracy.ROUNDING.relative();
        if (highestFloor <= lowestCeiling) {
            // One constant explains every sample, so all that varies is rounding.
            return new Accuracy(rounding, absolute.most);
        }
        // Of the two ways to state the error, take the one that changes less from point to point.
        return absolute.most / absolute.least < relative.most / relative.least
                ? new Accuracy(rounding, absolute.least)
                : new Accuracy(rounding + Math.min(relative.least, MOST_RELATIVE), 0);
    }

    private static final class Range {
        double least = Double.POSITIVE_INFINITY;
        double most;

        void add(double value) {
            least = Math.min(least, value);
            most = Math.max(most, value);
        }
    }
}
