package dev.quadrille.numerics.expansion;

import dev.quadrille.api.InputException;
import java.util.function.IntFunction;

/** Where an expansion's modes come from. */
@FunctionalInterface
interface Modes {
    /**
     * Gives, for each j counted from 1, a new array with that mode's finite values at the sites.
     *
     * @throws InputException if a mode has none
     */
    IntFunction<double[]> at(Sites sites);
}
