package dev.quadrille.api.command;

import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.text.Digits;

/** One line on a terminal. The bar shows the nearer end: the digits that the tolerance asks for, or the budget. */
public final class ProgressBar implements RunMonitor, AutoCloseable {
    private static final int WIDTH = 20;
    private static final double QUIET_SECONDS = 0.3;
    private static final String ERASE_TO_END = "\u001b[K";

    private final Invocation call;
    private final long start = System.nanoTime();
    private boolean drawn;

    public ProgressBar(Invocation call) {
        this.call = call;
    }

    @Override
    public void progress(Progress progress) {
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!call.terminal() || seconds < QUIET_SECONDS) {
            return;
        }
        double error = progress.errorEstimate();
        double tolerance = progress.goal().tolerance();
        double digits = error < 1 && tolerance < 1 ? Math.log(error) / Math.log(tolerance) : 0;
        double budget = (double) progress.solves() / progress.goal().maxSolves();
        int filled = (int) (WIDTH * Math.min(1, Math.max(digits, budget)));
        draw("[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + Digits.count(progress.solves())
                + " solves, "
                + (Double.isFinite(error)
                        ? "error " + Digits.significant(error, 2) + " of " + Digits.brief(tolerance) + ", "
                        : "")
                + (long) seconds + " s");
        drawn = true;
    }

    @Override
    public void reused(long solves) {
        close();
        call.err().println(Digits.count(solves) + " solves came from the journal.");
    }

    @Override
    public boolean stopRequested() {
        return call.stopRequested();
    }

    private void draw(String line) {
        call.err().print("\r" + line + ERASE_TO_END);
        call.err().flush();
    }

    @Override
    public void close() {
        if (drawn) {
            draw("");
            drawn = false;
        }
    }
}
