package dev.quadrille.numerics.dense;

import java.util.Arrays;

/**
 * The factor R of Y = Q R for a tall matrix, without Q. It keeps the digits that the Gram matrix Y' Y would lose.
 * Stretches of rows that fit the cache are stacked under the R so far, and reduced by block modified Gram-Schmidt, whose
 * R is backward stable (Bjorck and Paige, 1992).
 */
public final class TallQr {
    private static final int STRETCH = 4096;
    private static final int PANEL = 8;
    private static final double ROUNDING = 4 * Math.ulp(1.0);

    private TallQr() {}

    /**
     * Coordinates of the vectors in one orthonormal basis, so that all their products are kept. They have equal lengths,
     * the rank at the level of rounding. The vectors are not changed.
     *
     * @param pause is run every few milliseconds, and may throw to stop the work
     */
    public static double[][] coordinates(double[][] vectors, Runnable pause) {
        double[][] coordinates = new double[vectors.length][0];
        int length = vectors.length == 0 ? 0 : vectors[0].length;
        int stretch = Math.max(STRETCH, 4 * vectors.length);
        double[][] stacked = new double[vectors.length][0];
        for (int from = 0; from < length; ) {
            int rows = length - from < 3 * stretch / 2 ? length - from : stretch;
            for (int k = 0; k < vectors.length; k++) {
                int top = coordinates[k].length;
                if (stacked[k].length != top + rows) {
                    stacked[k] = new double[top + rows];
                }
                System.arraycopy(coordinates[k], 0, stacked[k], 0, top);
                System.arraycopy(vectors[k], from, stacked[k], top, rows);
            }
            coordinates = reduce(stacked, pause);
            from += rows;
        }
        return coordinates;
    }

    private static double[][] reduce(double[][] columns, Runnable pause) {
        double[][] r = new double[columns.length][columns.length];
        double[] norms = new double[columns.length];
        Arrays.setAll(norms, k -> Vectors.norm(columns[k]));
        int rank = 0;
        for (int next = 0; next < columns.length; ) {
            pause.run();
            Basis panel = new Basis();
            for (; next < columns.length && panel.size() < PANEL; next++) {
                // The lower limit keeps squares away from underflow.
                double[] within = panel.include(columns[next], Math.max(ROUNDING * norms[next], 1e-140));
                System.arraycopy(within, 0, r[next], rank, within.length);
            }
            double[][] directions = panel.vectors();
            for (int k = next; k < columns.length; k += 4) {
                double[][] four = Arrays.copyOfRange(columns, k, Math.min(k + 4, columns.length));
                double[][] along = Vectors.dots(four, directions);
                for (int i = 0; i < four.length; i++) {
                    System.arraycopy(along[i], 0, r[k + i], rank, directions.length);
                }
                Vectors.addCombinations(four, Matrices.scale(along, -1), directions);
            }
            rank += directions.length;
        }
        return Matrices.block(r, 0, r.length, 0, rank);
    }
}
