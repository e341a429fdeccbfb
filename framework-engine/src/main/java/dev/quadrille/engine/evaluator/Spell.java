package dev.quadrille.engine.evaluator;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The time in which an estimator waits for one batch or gradient. As a condition, it says whether that is given up. */
final class Spell implements BooleanSupplier {
    private static final double SLOW_NANOS = 1e6;

    private final Thread waiter = Thread.currentThread();
    private final JournalledModel model;
    private volatile int ticks;
    private volatile @Nullable RuntimeException reason;
    private boolean ended;
    private boolean interrupted;

    Spell(JournalledModel model) {
        this.model = model;
    }

    boolean isJournalled() {
        return model.isJournalled();
    }

    /** Whether its solves take long enough to be a program's or a server's. */
    boolean isSlow() {
        return model.nanosPerSolve() >= SLOW_NANOS;
    }

    /** Called by the {@link Watch} alone. */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    void tick() {
        ticks++;
    }

    int ticks() {
        return ticks;
    }

    /** Interrupts the estimator's thread, which may be inside the model. The first reason stands. */
    synchronized void giveUp(RuntimeException why) {
        if (!ended) {
            reason = reason == null ? why : reason;
            interrupted = true;
            waiter.interrupt();
        }
    }

    @Override
    public boolean getAsBoolean() {
        return reason != null;
    }

    void requireWanted() {
        if (getAsBoolean()) {
            throw new CancellationException("the run was cancelled");
        }
    }

    /**
     * Ends the spell on an exception, and tells those who still solve for it.
     *
     * @return what to throw: the reason for which it was given up, if it was
     */
    synchronized RuntimeException failWith(RuntimeException thrown) {
        RuntimeException first = reason == null ? thrown : reason;
        reason = first;
        return first;
    }

    /** After this, no interrupt of the spell's is left on the estimator's thread. */
    synchronized void end() {
        ended = true;
        if (interrupted) {
            Thread.interrupted();
        }
    }
}
