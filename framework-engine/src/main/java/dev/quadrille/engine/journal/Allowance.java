package dev.quadrille.engine.journal;

/** The share of a run's processor time that storing solves may take, so that a run of 10 s or more loses under 3%. */
final class Allowance {
    /** The index takes up to 0.4% of one core besides. */
    static final double SHARE = 0.02;

    /** These first seconds also pay for loading SQLite and compiling the journal's code. */
    private static final double FIRST_NANOS = 10e9;

    private static final double OPENING_NANOS = 0.3e9;

    /** On one core the opening leaves nothing, but slow solves must still be kept. */
    private static final double LEAST_SHARE = 0.002;

    private Allowance() {}

    static double shareAt(long ageNanos) {
        double opening = OPENING_NANOS / (FIRST_NANOS * Runtime.getRuntime().availableProcessors());
        return ageNanos < FIRST_NANOS ? Math.max(LEAST_SHARE, SHARE - opening) : SHARE;
    }
}
