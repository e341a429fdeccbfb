package dev.quadrille.engine.noise;

/** The scale on which noise is added to an output. */
public enum Transform {
    LINEAR,
    LOG,
    LOG10;

    private static final double LOG_OF_10 = StrictMath.log(10);

    /** Not finite for the logarithm of zero or less. */
    double apply(double value) {
        return switch (this) {
            case LINEAR -> value;
            case LOG -> StrictMath.log(value);
            case LOG10 -> StrictMath.log10(value);
        };
    }

    double invert(double image) {
        return this == LINEAR ? image : StrictMath.exp(this == LOG ? image : LOG_OF_10 * image);
    }

    /** The log of the derivative, which carries a density back to the measured value. */
    double logSlope(double value) {
        return this == LINEAR ? 0 : -StrictMath.log(this == LOG ? value : LOG_OF_10 * value);
    }
}
