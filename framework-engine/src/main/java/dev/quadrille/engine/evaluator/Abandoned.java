package dev.quadrille.engine.evaluator;

import java.util.concurrent.CancellationException;

/** A run that is to stop has left a batch unfinished. Its estimate must come from the solves before that batch. */
public final class Abandoned extends CancellationException {
    private static final long serialVersionUID = 1;

    Abandoned() {
        super("the run was stopped within a batch");
    }
}
