package dev.quadrille.engine.journal;

import org.jspecify.annotations.Nullable;

/**
 * The journal's solves of one kind, such as those on one mesh level, and the rule for which are worth keeping. Each
 * method takes the time of such a solve as last measured, which is infinite at first. Many threads may use it at once.
 */
public final class Series {
    // What storing costs in processor time, from the journal's benchmark.
    private static final double NANOS_PER_SOLVE = 1300;
    private static final double NANOS_PER_INPUT = 2;
    private static final double NANOS_PER_BYTE = 8;

    /** One thread stores for all. Were it busier than this, the others would wait for it. */
    private static final double MOST_STORING = 0.25;

    /** The index has a key for about so much solving; a slower solve is always in it. */
    private static final double NANOS_PER_ANCHOR = 16e6;

    /** Timings vary between runs, so a run looks for solves that seem this much too quick to have been kept. */
    private static final double SLACK = 4;

    private final Journal journal;
    private final Key root;
    private final int sharers;
    private final double storingNanos;

    /** @param sharers how many cores solve while one stores */
    Series(Journal journal, Key root, int inputs, int outputs, int sharers) {
        this.journal = journal;
        this.root = root;
        this.sharers = sharers;
        double bytes = Block.HEADER_BYTES + (double) Double.BYTES * outputs;
        storingNanos = NANOS_PER_SOLVE + NANOS_PER_INPUT * inputs + NANOS_PER_BYTE * bytes;
    }

    public Key key(double[] inputs) {
        return root.then(inputs);
    }

    /** Whether such solves are stored, or are cheaper to redo. */
    public boolean keeps(double nanos) {
        return repays(nanos, journal.share());
    }

    public boolean mayHold(double nanos) {
        return journal.hasSolves() && repays(SLACK * nanos, Allowance.SHARE);
    }

    private boolean repays(double nanos, double share) {
        return share * nanos >= storingNanos && MOST_STORING * nanos >= sharers * storingNanos;
    }

    /** A new array with the stored outputs, if there are any. */
    public double @Nullable [] find(Key key, double nanos) {
        return journal.find(key, isAnchor(key, SLACK * nanos));
    }

    public void add(Key key, double[] outputs, double nanos) {
        journal.add(new Block.Solve(key, outputs.clone(), isAnchor(key, nanos)), nanos / sharers);
    }

    private boolean isAnchor(Key key, double nanos) {
        return key.lot() * NANOS_PER_ANCHOR * sharers < nanos;
    }
}
