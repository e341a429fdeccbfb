package dev.quadrille.engine.posterior;

import dev.quadrille.api.study.Sampling;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Marginal densities from samples. A histogram is smoothed by heat flow with no flux at its ends, so no mass crosses a
 * bound (Botev, Grotowski and Kroese, 2010), for the time that least-squares cross-validation finds best. Modes that lie
 * far apart are treated one by one, and a positive quantity with a long tail is treated in its logarithm.
 */
final class Densities {
    private static final int BINS = 128;
    private static final int TERMS = BINS / 2;

    /** The mass at each end that is left out, so that a stray sample does not set the scale. */
    private static final double TRIMMED = 2e-4;

    /** A run of so many empty bins parts two modes. */
    private static final int GAP = BINS / 8;

    private static final int MOST_SPLITS = 4;

    /** Row k is cos(k pi x) at the middles of the bins on [0, 1], and at every second edge. */
    private final double[][] atBins = new double[TERMS][BINS];

    private final double[][] atEdges = new double[TERMS][BINS / 2 + 1];

    Densities() {
        double[] cosines = new double[4 * BINS];
        Arrays.setAll(cosines, m -> StrictMath.cos(Math.PI * m / (2 * BINS)));
        for (int k = 0; k < TERMS; k++) {
            int term = k;
            Arrays.setAll(atBins[k], bin -> cosines[term * (2 * bin + 1) % cosines.length]);
            Arrays.setAll(atEdges[k], edge -> cosines[term * 4 * edge % cosines.length]);
        }
    }

    /** Empty for a constant. */
    Optional<Sampling.Density> of(String name, Weighted samples) {
        double[] range = samples.quantiles(TRIMMED, 0.5, 1 - TRIMMED);
        if (!(range[2] - range[0] > BINS * Math.ulp(range[1]))) {
            return Optional.empty();
        }
        boolean inLogarithm =
                range[0] > 0 && range[2] > 30 * range[0] && range[2] - range[1] > 8 * (range[1] - range[0]);
        List<double[]> curve = new ArrayList<>();
        if (inLogarithm) {
            Weighted logs = new Weighted(
                    Arrays.stream(samples.values()).map(StrictMath::log).toArray(), samples.weights());
            add(curve, logs, StrictMath.log(range[0]), StrictMath.log(range[2]), 0);
            curve.replaceAll(point -> new double[] {StrictMath.exp(point[0]), point[1] / StrictMath.exp(point[0])});
        } else {
            add(curve, samples, range[0], range[2], 0);
        }
        return Optional.of(new Sampling.Density(
                name,
                curve.stream().mapToDouble(point -> point[0]).toArray(),
                curve.stream().mapToDouble(point -> point[1]).toArray()));
    }

    /** Adds the values and densities from one sample's value to another's. */
    private void add(List<double[]> curve, Weighted samples, double from, double to, int splits) {
        double[] masses = new double[BINS];
        double squares = 0;
        for (int i = 0; i < samples.values().length; i++) {
            double value = samples.values()[i];
            if (value >= from && value <= to) {
                masses[Math.min(BINS - 1, (int) ((value - from) / (to - from) * BINS))] += samples.weights()[i];
                squares += samples.weights()[i] * samples.weights()[i];
            }
        }
        double gap = from + (to - from) * middleOfGap(masses) / BINS;
        if (splits < MOST_SPLITS && !Double.isNaN(gap)) {
            double below = Arrays.stream(samples.values())
                    .filter(value -> value < gap)
                    .max()
                    .orElse(from);
            double above = Arrays.stream(samples.values())
                    .filter(value -> value > gap)
                    .min()
                    .orElse(to);
            // A side that is a single value has no density of its own.
            if (below > from && above < to) {
                add(curve, samples, from, below, splits + 1);
                curve.add(new double[] {below + Math.min(below - from, gap - below) / BINS, 0});
                curve.add(new double[] {above - Math.min(to - above, above - gap) / BINS, 0});
                add(curve, samples, above, to, splits + 1);
                return;
            }
        }
        double[] smooth = smooth(masses, squares);
        for (int edge = 0; edge < smooth.length; edge++) {
            double value = Math.min(to, from + (to - from) * edge / (smooth.length - 1));
            curve.add(new double[] {value, Math.max(0, smooth[edge]) / (to - from)});
        }
    }

    /** Of the longest run of empty bins; NaN if that is short. */
    private static double middleOfGap(double[] masses) {
        double middle = Double.NaN;
        for (int bin = 0, run = 0, longest = GAP - 1; bin < BINS; bin++) {
            run = masses[bin] == 0 ? run + 1 : 0;
            if (run > longest) {
                longest = run;
                middle = bin + 1 - run / 2.0;
            }
        }
        return middle;
    }

    /** @param variance of each coefficient in the orthonormal cosines: the sum of the squared weights */
    private double[] smooth(double[] masses, double variance) {
        double[] series = Vectors.dots(atBins, TERMS, masses);
        double[] best = series;
        double leastRisk = Double.POSITIVE_INFINITY;
        // Heat flow damps term k by exp(-(k pi h)^2 / 2), as a Gaussian kernel of width h does.
        for (double width = 2.0 / BINS; width < 1; width *= 1.2) {
            double rate = StrictMath.exp(-Math.PI * width * Math.PI * width / 2);
            double[] damped = series.clone();
            double risk = 0;
            double damping = 1;
            double step = rate;
            for (int k = 1; k < TERMS; k++) {
                damping = damping < 1e-20 ? 0 : damping * step;
                step = damping == 0 ? 0 : step * rate * rate;
                risk += 2 * series[k] * series[k] * damping * (damping - 2) + 2 * damping * variance;
                damped[k] *= 2 * damping;
            }
            if (risk < leastRisk) {
                leastRisk = risk;
                best = damped;
            }
        }
        return Vectors.combination(best, atEdges, BINS / 2 + 1);
    }
}
