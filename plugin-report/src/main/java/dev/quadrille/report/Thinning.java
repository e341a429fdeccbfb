package dev.quadrille.report;

import java.util.SplittableRandom;

/** Chooses which of many items to show. Each way gives their positions. */
final class Thinning {
    private Thinning() {}

    /** Ascending at about equal steps, with both ends. */
    static int[] evenly(int size, int most) {
        int[] chosen = new int[Math.min(size, most)];
        for (int k = 1; k < chosen.length; k++) {
            chosen[k] = (int) ((long) k * (size - 1) / (chosen.length - 1));
        }
        return chosen;
    }

    /** One at random from each of equal stretches, since rows often repeat a pattern that equal steps would alias. */
    static int[] scattered(int size, int most) {
        SplittableRandom random = new SplittableRandom(1);
        int[] chosen = new int[Math.min(size, most)];
        for (int k = 0; k < chosen.length; k++) {
            chosen[k] = (int) random.nextLong((long) k * size / chosen.length, (k + 1L) * size / chosen.length);
        }
        return chosen;
    }

    /** Those of the largest absolute value, largest first. NaN counts as 0, and of equals the earlier wins. */
    static int[] largest(double[] values, int most) {
        int[] chosen = new int[Math.min(values.length, most)];
        int filled = 0;
        for (int i = 0; i < values.length; i++) {
            int place = filled;
            while (place > 0 && size(values[i]) > size(values[chosen[place - 1]])) {
                place--;
            }
            if (place < chosen.length) {
                filled = Math.min(chosen.length, filled + 1);
                System.arraycopy(chosen, place, chosen, place + 1, filled - 1 - place);
                chosen[place] = i;
            }
        }
        return chosen;
    }

    private static double size(double value) {
        return Double.isNaN(value) ? 0 : Math.abs(value);
    }

    static double[] pick(double[] values, int[] positions) {
        double[] picked = new double[positions.length];
        for (int k = 0; k < picked.length; k++) {
            picked[k] = values[positions[k]];
        }
        return picked;
    }
}
