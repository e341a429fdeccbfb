package dev.quadrille.quadrature.grid;

/** How much each solved index matters. Refinement predicts from this how much its neighbours would. */
@FunctionalInterface
public interface Sizes {
    double even(Index index);

    /** A second part, if there is one, that starts out larger but then falls at the rates of the first. */
    default double odd(Index index) {
        return 0;
    }
}
