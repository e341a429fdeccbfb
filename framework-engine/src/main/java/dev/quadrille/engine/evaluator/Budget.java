package dev.quadrille.engine.evaluator;

/**
 * Counts a run's solves, and says how many more it may plan. Every estimator ends well on a spent budget, so a run is
 * stopped by telling it that nothing remains. Solves that it had planned before are still allowed.
 */
final class Budget {
    private static final long NEVER = Long.MAX_VALUE;

    /** Time beyond twice the expected for retracing. Only a model that does not repeat its bits should need it. */
    private static final long RETRACING_GRACE_NANOS = 10_000_000_000L;

    private final long most;
    private final Watch watch;
    private long reserve;
    private long spent;
    private boolean curtailed;

    /** The count when the estimator was last told that solves remain. */
    private long lastPromise = -1;

    /** In a run that retraces its course, the count from which nothing remains. */
    private long cut = NEVER;

    /** @param reserve the solves to hold back from the estimator */
    Budget(long most, long reserve, Watch watch) {
        this.most = most;
        this.reserve = reserve;
        this.watch = watch;
    }

    synchronized long spent() {
        return spent;
    }

    synchronized long remaining() {
        if (isStopping()) {
            return 0;
        }
        lastPromise = spent;
        return most - reserve - spent;
    }

    /** Once this has said yes, the estimate is not that of an unbroken run. */
    synchronized boolean isStopping() {
        curtailed |= isRetracing() ? spent >= cut : watch.stoppedBy().isPresent();
        return curtailed;
    }

    synchronized void curtail() {
        curtailed = true;
    }

    synchronized boolean wasCurtailed() {
        return curtailed || isRetracing();
    }

    synchronized boolean isRetracing() {
        return cut != NEVER;
    }

    synchronized void requireRoomFor(int size) {
        if (size > most - reserve - spent) {
            throw new IllegalStateException("the estimator asked for " + size + " solves, but max-solves leaves only "
                    + (most - reserve - spent));
        }
    }

    synchronized void spend(int size) {
        if (spent < cut && spent + size >= cut) {
            watch.allow(Watch.LEAST_PATIENCE_NANOS);
        }
        spent += size;
    }

    synchronized void releaseReserve() {
        reserve = 0;
    }

    /** Starts again, to end where the estimator planned the solves that were abandoned; false if there is no such place. */
    synchronized boolean rewind() {
        if (lastPromise <= 0) {
            return false;
        }
        cut = lastPromise;
        lastPromise = -1;
        spent = 0;
        curtailed = false;
        watch.allow(2 * watch.retracingNanos() + RETRACING_GRACE_NANOS);
        return true;
    }
}
