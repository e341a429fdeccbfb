package dev.quadrille.numerics.probability;

import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The chi-squared law, whose degrees of freedom need not be whole. */
public final class ChiSquared {
    private ChiSquared() {}

    /** The probability above a value. */
    public static double above(double value, double degreesOfFreedom) {
        return value == Double.POSITIVE_INFINITY ? 0 : RegularizedGamma.Q.value(degreesOfFreedom / 2, value / 2);
    }
}
