package dev.quadrille.quadrature.multiindex;

import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What the levels beyond the finest would still change, judged from the last differences.
 *
 * @param error in units of the tolerance; infinite if the differences are too few
 * @param extrapolation the multiple of the last difference that is added once more, for Richardson's extrapolation
 */
record Tail(double error, double extrapolation) {
    /** So many differences are looked at, and one more for extrapolation. */
    static final int WINDOW = 4;

    private static final double SAFETY = 1.5;

    /** The fastest decay that two, three and four differences are trusted to show. */
    private static final double[] FASTEST = {2, 3, 4};

    /** Differences that do not fall are taken to go on for some hundred levels. */
    private static final double SLOWEST = 1.01;

    /** The factors by which errors of second and of first order fall. */
    private static final int[] STEADY_DECAYS = {4, 2};

    /** Extrapolation must promise this much, so that it is not chosen by chance. */
    private static final double LEAST_GAIN = 2;

    /**
     * Extrapolated values are one more sequence of levels, and are judged as the plain ones are. So they win only where
     * the order is steady.
     *
     * @param differences for each level, coarsest first, those at the same points
     * @param size of the differences at those points
     */
    static Tail of(List<double[][]> differences, ToDoubleFunction<double[][]> size, boolean mayExtrapolate) {
        Tail best = new Tail(sumBeyond(differences.stream().mapToDouble(size).toArray()), 0);
        for (int k = 0; mayExtrapolate && differences.size() >= WINDOW && k < STEADY_DECAYS.length; k++) {
            double extrapolation = 1.0 / (STEADY_DECAYS[k] - 1);
            double error = sumBeyond(IntStream.range(1, differences.size())
                    .mapToObj(l -> extrapolated(differences.get(l), differences.get(l - 1), extrapolation))
                    .mapToDouble(size)
                    .toArray());
            best = LEAST_GAIN * error < best.error ? new Tail(error, extrapolation) : best;
        }
        return best;
    }

    private static double[][] extrapolated(double[][] fine, double[][] coarse, double extrapolation) {
        return IntStream.range(0, fine.length)
                .mapToObj(i ->
                        Vectors.add(Vectors.add(fine[i].clone(), extrapolation, fine[i]), -extrapolation, coarse[i]))
                .toArray(double[][]::new);
    }

    /**
     * The sum of a geometric series above the last three sizes. A probe between nodes, or a jump within cells, can make
     * any one difference small by chance, so neither the decay nor the size rests on one alone.
     */
    static double sumBeyond(double[] all) {
        int n = Math.min(all.length, WINDOW);
        if (n < 2) {
            return Double.POSITIVE_INFINITY;
        }
        double[] sizes = Arrays.copyOfRange(all, all.length - n, all.length);
        double observed = n == 2
                ? sizes[0] / sizes[1]
                : Math.pow(Math.max(sizes[0], sizes[1]) / Math.max(sizes[n - 2], sizes[n - 1]), 1.0 / (n - 2));
        double decay = observed > SLOWEST ? Math.min(observed, FASTEST[n - 2]) : SLOWEST;
        double envelope = 0;
        for (int back = 0; back < Math.min(n, 3); back++) {
            envelope = Math.max(envelope, sizes[n - 1 - back] / Math.pow(decay, back));
        }
        return SAFETY * envelope / (decay - 1);
    }
}
