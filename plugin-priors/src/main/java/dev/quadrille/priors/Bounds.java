package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import java.util.Optional;

/** The ends of a law's support. */
final class Bounds {
    static final Interval POSITIVE = new Interval(0, Double.POSITIVE_INFINITY);

    /** The keys that may cut a law off. */
    static final Setting<Optional<Double>> LOWER = bound("lower", "the least value; leave it out for none");

    static final Setting<Optional<Double>> UPPER = bound("upper", "the greatest value; leave it out for none");

    private Bounds() {}

    private static Setting<Optional<Double>> bound(String key, String help) {
        return Setting.of(
                        key,
                        help,
                        "number",
                        value -> value.content() instanceof Double end && end.isInfinite() ? end : value.number())
                .optional();
    }

    /** What {@link #LOWER} and {@link #UPPER} leave of the real line. */
    static Interval cut(Settings settings) {
        return between(
                settings,
                LOWER,
                settings.get(LOWER).orElse(Double.NEGATIVE_INFINITY),
                UPPER,
                settings.get(UPPER).orElse(Double.POSITIVE_INFINITY));
    }

    /** What they leave of the positive numbers. */
    static Interval cutPositive(Settings settings) {
        Interval cut = cut(settings);
        if (cut.upper() <= 0) {
            throw settings.error(
                    UPPER, "is " + cut.upper() + "; it bounds the parameter itself, so it must be positive");
        }
        return new Interval(Math.max(0, cut.lower()), cut.upper());
    }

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
