package dev.quadrille.engine.posterior;

import java.util.Arrays;

/** Values with weights that sum to 1. */
record Weighted(double[] values, double[] weights) {
    private static final int MOST_BINS = 1024;

    double mean() {
        // About one of the values, so that an offset costs no digits and a constant stays one.
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += weights[i] * (values[i] - values[0]);
        }
        return values[0] + sum;
    }

    /** For each level, the least value with that much weight at or below it; NaN if any value is not finite. */
    double[] quantiles(double... levels) {
        double least = values[0];
        double most = least;
        double zero = 0;
        for (double value : values) {
            least = value < least ? value : least;
            most = value > most ? value : most;
            zero += 0 * value;
        }
        double[] found = new double[levels.length];
        // Halving keeps the width finite, but would lose the least numbers.
        double scale = Double.isFinite(most - least) ? 1 : 0.5;
        double width = scale * most - scale * least;
        if (zero != 0 || width == 0) {
            Arrays.fill(found, least + zero);
            return found;
        }
        // A histogram narrows each level to a few values, in linear time and far quicker than a sort.
        int bins = Math.min(MOST_BINS, values.length + 1);
        // Each bin is a chain from its last value through the earlier ones.
        int[] last = new int[bins];
        int[] earlier = new int[values.length];
        int[] counts = new int[bins];
        double[] masses = new double[bins];
        for (int i = 0; i < values.length; i++) {
            int bin = (int) ((scale * values[i] - scale * least) / width * (bins - 1));
            earlier[i] = last[bin];
            last[bin] = i;
            counts[bin]++;
            masses[bin] += weights[i];
        }
        for (int k = 0; k < levels.length; k++) {
            double rest = levels[k];
            int bin = 0;
            while (bin < bins - 1 && (counts[bin] == 0 || masses[bin] < rest)) {
                rest -= masses[bin++];
            }
            found[k] = inBin(last[bin], earlier, counts[bin]).quantiles(rest)[0];
        }
        return found;
    }

    private Weighted inBin(int last, int[] earlier, int count) {
        Weighted part = new Weighted(new double[count], new double[count]);
        for (int kept = 0, i = last; kept < count; kept++, i = earlier[i]) {
            part.values[kept] = values[i];
            part.weights[kept] = weights[i];
        }
        return part;
    }
}
