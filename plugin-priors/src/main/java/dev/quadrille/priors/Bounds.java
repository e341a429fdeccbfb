package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;

/** The ends of a law's support. */
final class Bounds {
    static final Interval POSITIVE = new Interval(0, Double.POSITIVE_INFINITY);

    private Bounds() {}

    /** The interval of two values that were read from the given keys. */
    static Interval between(Settings settings, Setting<?> lowerKey, double lower, Setting<?> upperKey, double upper) {
        if (lower >= upper) {
            throw settings.has(upperKey)
                    ? settings.error(upperKey, "is " + upper + "; it must be above lower, which is " + lower)
                    : settings.error(
                            lowerKey, "is " + lower + "; it must be below upper, which is " + upper + " by default");
        }
        return new Interval(lower, upper);
    }

    static Interval read(Settings settings, Setting<Double> lower, Setting<Double> upper) {
        return between(settings, lower, settings.get(lower), upper, settings.get(upper));
    }
}
