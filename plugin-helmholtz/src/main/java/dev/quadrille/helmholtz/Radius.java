package dev.quadrille.helmholtz;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.helmholtz.boundary.Rows;
import dev.quadrille.numerics.complex.Fourier;
import dev.quadrille.numerics.expansion.Expansion;
import dev.quadrille.numerics.expansion.SampledExpansion;
import dev.quadrille.numerics.kernel.Loops;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The particle's radius, or its logarithm, as a Fourier series whose coefficients are linear in the parameters. Threads
 * may share this.
 */
final class Radius {
    /** A covariance's modes would not be periodic. */
    static final Setting<Expansion> RADIUS =
            Expansion.withoutCovariance("radius", "the distance from the centre to the boundary", "phi");

    static final int SAMPLES = 4096;

    private static final int MOST_TERMS = 2000;

    /** Weighted by this, a mode drowns the mean, and so can be read from the field with all its digits. */
    private static final double DROWNING = 0x1p200;

    private static final double STEP = 1e-5;

    /** After the equally spaced angles: three at each end, for the seam, and three that no frequency is aliased at. */
    private static final double[] EXTRA_ANGLES = {
        0, STEP, 2 * STEP, 2 * Math.PI, 2 * Math.PI - STEP, 2 * Math.PI - 2 * STEP, 1, Math.E, 5
    };

    final Expansion expansion;
    final boolean log;

    private final SampledExpansion sum;
    private final double[] mean;
    private final double[][] modes;

    Radius(Settings model, List<Interval> supports) {
        expansion = model.get(RADIUS);
        log = expansion.isLog();
        int terms = expansion.terms();
        if (terms > MOST_TERMS) {
            throw expansion.origin().error("has " + terms + " terms, above the limit of " + MOST_TERMS + "; use fewer");
        }
        double[] angles = new double[SAMPLES + EXTRA_ANGLES.length];
        Arrays.setAll(angles, i -> i < SAMPLES ? angle(i) : EXTRA_ANGLES[i - SAMPLES]);
        Map<String, Value> table = new LinkedHashMap<>(
                Objects.requireNonNull(model.values().get(RADIUS.key())).table());
        table.remove("log");
        sum = Settings.of(Map.of(RADIUS.key(), new Value(table, expansion.origin())))
                .get(RADIUS)
                .at(angles);
        if (!log) {
            sum.requirePositive(supports);
        }

        Fourier fourier = new Fourier(SAMPLES);
        double[] meanSamples = sum.evaluate(new double[terms]);
        double negligible = 1e-14 * (log ? 1 : largest(meanSamples, 0, SAMPLES));
        double[][] series = new double[terms + 1][];
        series[terms] = analyse(fourier, meanSamples, negligible, "its mean");
        for (int j = 0; j < terms; j++) {
            double[] point = new double[terms];
            point[j] = DROWNING;
            double[] samples = sum.evaluate(point);
            Arrays.setAll(samples, i -> (samples[i] - meanSamples[i]) / DROWNING);
            series[j] = analyse(fourier, samples, negligible, "its mode for j = " + (j + 1));
        }
        int length = Stream.of(series).mapToInt(row -> row.length).max().orElseThrow();
        mean = Arrays.copyOf(series[terms], length);
        modes = new double[terms][];
        Arrays.setAll(modes, j -> Arrays.copyOf(series[j], length));
    }

    static double angle(int sample) {
        return 2 * Math.PI * sample / SAMPLES;
    }

    /** The series of a periodic function, without the frequencies at which it has rounding alone. */
    private double[] analyse(Fourier fourier, double[] samples, double negligible, String name) {
        double peak = largest(samples, 0, SAMPLES);

        double[] series = fourier.series(samples);
        double doubt = 1e-9 * peak + negligible + 2 * SAMPLES * largest(series, SAMPLES / 2, SAMPLES - 1);
        for (int extra = EXTRA_ANGLES.length - 3; extra < EXTRA_ANGLES.length; extra++) {
            if (Math.abs(Fourier.sum(series, EXTRA_ANGLES[extra]) - samples[SAMPLES + extra]) > doubt) {
                throw expansion
                        .origin()
                        .error("is too rough: " + name + " has a frequency above " + SAMPLES / 2 + "; lower it");
            }
        }
        requirePeriodic(samples, 1e-6 * peak + negligible, name);
        int length = series.length;
        while (length > 1 && largest(series, length - 2, length) <= 1e-14 * peak) {
            length -= 2;
        }
        return Arrays.copyOf(series, length);
    }

    private void requirePeriodic(double[] samples, double allowed, String name) {
        double start = samples[SAMPLES];
        double end = samples[SAMPLES + 3];
        double startSlope = (4 * samples[SAMPLES + 1] - 3 * start - samples[SAMPLES + 2]) / (2 * STEP);
        double endSlope = (3 * end - 4 * samples[SAMPLES + 4] + samples[SAMPLES + 5]) / (2 * STEP);
        boolean jumps = Math.abs(start - end) > allowed;
        if (jumps || Math.abs(startSlope - endSlope) > 1000 * allowed + 1e-3 * Math.abs(startSlope)) {
            throw expansion
                    .origin()
                    .error("is not periodic: " + name + (jumps ? " is " : " has the slope ")
                            + Numbers.brief(jumps ? start : startSlope) + " at phi = 0, but "
                            + Numbers.brief(jumps ? end : endSlope)
                            + " at 2 pi; write it with sines and cosines of whole multiples of phi");
        }
    }

    private static double largest(double[] values, int from, int to) {
        double largest = 0;
        for (int i = from; i < to; i++) {
            largest = Math.max(largest, Math.abs(values[i]));
        }
        return largest;
    }

    /** How many coefficients a series has: those of 1, cos phi, sin phi, cos 2 phi, ... */
    int coefficients() {
        return mean.length;
    }

    double[] series(double[] point) {
        double[] series = mean.clone();
        for (int j = 0; j < modes.length; j++) {
            if (point[j] != 0) {
                Loops.addMultiple(series, modes[j], point[j], 0, series.length);
            }
        }
        return series;
    }

    /** The chain rule from a series to its point. */
    double[] gradient(double[] bySeries) {
        return Rows.times(modes, bySeries);
    }

    /** What the series sums to at each {@link #angle}. */
    double[] samples(double[] point) {
        return Arrays.copyOf(sum.evaluate(point), SAMPLES);
    }

    /** The radius that belongs to a sum. */
    double of(double sum) {
        return log ? StrictMath.exp(sum) : sum;
    }
}
