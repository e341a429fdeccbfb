package dev.quadrille.laplace;

import java.util.Comparator;

/** A search's end, and the log of the mass that a chart there would cover. */
record Find(Descent.End end, double logMass) {
    static final Comparator<Find> HEAVIEST_FIRST = Comparator.comparingDouble(find -> -find.logMass());
    /** A part is dropped if it seems this far below the tolerance, in log mass; the estimate comes from one point. */
    static final double LOG_NEGLIGIBLE = -7;
    /** A point is covered if its weight is at most this many times the mean. */
    private static final double LOG_COVERED = Math.log(20);

    double[] point() {
        return end.point();
    }

    /** Whether a law, with this log density over the prior's here, covers this point of a part with that log mass. */
    boolean isCovered(double logRatio, double logZ) {
        return !(-end.misfit() - logRatio > logZ + LOG_COVERED);
    }
}
