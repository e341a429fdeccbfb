package dev.quadrille.laplace;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Draws the stiff pivots where the model itself meets the data, given all other variables. Gauss-Newton steps find that
 * place, and the linear model there gives the pivots' law. The place depends on the other variables alone, so the
 * density is exact even where the steps fail; such draws merely get no weight.
 *
 * @param pivots the last to be drawn comes first
 */
record Ridge(int[] pivots, Conditionals.StandIns standIns, double tolerance) {
    private static final int MOST_STEPS = 10;
    private static final double LONGEST_STEP = 1;
    /** Keeps the model from being solved where the prior never goes. */
    private static final double FARTHEST_GUESS = 6;

    static double within(double guess, double origin) {
        double reach = Math.abs(origin) + FARTHEST_GUESS;
        return Math.max(-reach, Math.min(reach, guess));
    }

    int mostSolvesPerPoint() {
        return MOST_STEPS * (1 + pivots.length);
    }

    /** Visits the pivots of each point as {@link Chart#logRatios} does the rest, starting the search at the guesses. */
    void finish(
            double[][] points,
            double[][] guesses,
            boolean draws,
            double[] stretches,
            Landscape landscape,
            double[] logRatios) {
        int[] order = IntStream.range(0, pivots.length).toArray();
        // Where the search stops the map jumps a little, and quadrature to many digits would notice.
        double settled = Math.min(1, 1000 * tolerance);
        int[] active = IntStream.range(0, points.length).toArray();
        for (int step = 1; active.length > 0; step++) {
            double[][] at = Arrays.stream(active).mapToObj(p -> guesses[p]).toArray(double[][]::new);
            List<LinearModel> models = landscape.linearise(at, landscape.at(at), pivots);
            int unsettled = 0;
            for (int i = 0; i < at.length; i++) {
                int p = active[i];
                Conditionals conditionals = new Conditionals(models.get(i), standIns, order);
                if (advance(conditionals, guesses[p]) > settled && step < MOST_STEPS) {
                    active[unsettled++] = p;
                } else {
                    double[] state = conditionals.begin();
                    for (int k = pivots.length - 1; k >= 0; k--) {
                        logRatios[p] +=
                                conditionals.of(k, state).visit(points[p], pivots[k], draws, stretches[pivots[k]]);
                        conditionals.settle(k, points[p][pivots[k]], state);
                    }
                }
            }
            active = Arrays.copyOf(active, unsettled);
        }
    }

    /** Steps towards the linear model's mode, and gives the distance to it in standard deviations. */
    private double advance(Conditionals conditionals, double[] guess) {
        double[] state = conditionals.begin();
        double[] step = new double[pivots.length];
        double deviations = 0;
        double longest = LONGEST_STEP;
        for (int k = pivots.length - 1; k >= 0; k--) {
            Conditional law = conditionals.of(k, state);
            conditionals.settle(k, law.mode(), state);
            step[k] = law.mode() - guess[pivots[k]];
            deviations = Math.max(deviations, Math.abs(step[k]) / law.std());
            longest = Math.max(longest, Math.abs(step[k]));
        }
        for (int k = 0; k < pivots.length && Double.isFinite(longest); k++) {
            guess[pivots[k]] += step[k] * LONGEST_STEP / longest;
        }
        return deviations;
    }
}
