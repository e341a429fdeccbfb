package dev.quadrille.quadrature.smolyak;

import dev.quadrille.quadrature.grid.Solver;
import org.jspecify.annotations.Nullable;

/**
 * The size of a check: it grows with the run, so that the check stays a modest share of the cost and gets sharper.
 *
 * @param scouts how many more single points to draw
 * @param orbits how many random orbits to draw
 * @param rows the points in an orbit
 */
record CheckPlan(int scouts, int orbits, int rows) {
    private static final int LEAST_ORBITS = 8;
    private static final int MOST_ORBITS = 512;
    private static final int LEAST_ROWS = 8;
    private static final int MOST_ROW_BITS = 14;
    /** Long orbits may cost this share of the solves so far. */
    private static final double LONG_SHARE = 0.33;
    /** Short ones, which are all that few dimensions have, are drawn up to this share. */
    private static final double SHORT_SHARE = 0.125;
    /** Scouts grow with a long run up to this number, or until comparing them with the polynomial is that much work. */
    private static final int MANY_SCOUTS = 1000;

    private static final double SCOUTING_WORK = 3e7;

    /**
     * The plan for a run that has come so far; null if too few solves remain for any.
     *
     * @param leastScouts how many scouts the study asks for
     * @param scouts how many there are
     */
    static @Nullable CheckPlan of(int leastScouts, int scouts, int dimension, Solver solver) {
        double solves = (double) solver.solves();
        int wanted = (int) Math.max(
                leastScouts,
                Math.min(
                        Math.min(MANY_SCOUTS, SCOUTING_WORK / solves),
                        Math.min(solves, (double) solver.remaining()) / 16));
        int more = Math.max(0, wanted - scouts);
        double affordable = Math.max(0, solver.remaining() - more) / 2.0;
        int rows = Math.min(1 << Math.min(dimension, MOST_ROW_BITS), Math.max(LEAST_ROWS, Integer.highestOneBit((int)
                (Math.min(LONG_SHARE * solves, affordable) / LEAST_ORBITS))));
        double points = Math.min(Math.max(SHORT_SHARE * solves, leastScouts / 4.0), affordable);
        CheckPlan plan = new CheckPlan(more, (int) Math.clamp(points / rows, LEAST_ORBITS, MOST_ORBITS), rows);
        return more + (long) plan.orbits() * rows <= solver.remaining() ? plan : null;
    }

    boolean isMuchSharperThan(CheckPlan other) {
        return rows > other.rows || orbits >= 3 * other.orbits;
    }
}
