package dev.quadrille.quadrature.grid;

/** A way to grow the index set, with its own view of the error. That view is only ever a claim, to be checked. */
public interface Refinement {
    /** How a step ended. */
    enum Step {
        REFINED,
        /** The budget or the memory allows no more. */
        NO_ROOM,
        /** No index that could help is left. */
        EXHAUSTED
    }

    /** The error that it sees given the sizes of the solved indices. Called before each step. */
    double claim(Sizes sizes);

    /** Adds and solves some indices; it need not go on once the claim would be below the target. */
    Step refine(double target);

    /** Whether it may go on after a failed check. */
    default boolean isAdaptive() {
        return true;
    }

    /** The size of the index set, as the history counts it. */
    int indices();
}
