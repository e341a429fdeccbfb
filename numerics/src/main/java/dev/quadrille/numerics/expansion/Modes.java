package dev.quadrille.numerics.expansion;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.Fact;
import java.util.List;
import java.util.function.IntFunction;

/** Where an expansion's modes come from. */
@FunctionalInterface
interface Modes {
    /**
     * Modes at some sites.
     *
     * @param values gives, for each j counted from 1, a new array with that mode's finite values
     */
    record Sampled(IntFunction<double[]> values, List<Fact> facts) {}

    /** This, or reading a mode, throws an {@link InputException} if the sites allow none. */
    Sampled at(Sites sites);
}
