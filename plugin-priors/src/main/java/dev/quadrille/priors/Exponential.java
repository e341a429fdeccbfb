package dev.quadrille.priors;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import java.util.function.Function;

/** The law of a positive parameter, from that of its natural logarithm. */
record Exponential(Law logarithm, Interval support) implements Law {
    private static final double LARGEST_LOG = 700;

    /** @param logarithm the logarithm's law on its own support */
    static Law of(Interval support, Function<Interval, Law> logarithm) {
        return new Exponential(
                logarithm.apply(new Interval(Math.log(support.lower()), Math.log(support.upper()))), support);
    }

    static double logOfMedian(Settings settings, Setting<Double> key) {
        double log = settings.get(key);
        if (Math.abs(log) > LARGEST_LOG) {
            throw settings.error(
                    key, "is " + log + ", whose exponential is out of range; give the logarithm of the median");
        }
        return log;
    }

    @Override
    public StandardVariable standard() {
        return logarithm.standard();
    }

    @Override
    public double fromStandard(double standard) {
        return support.clampInside(Math.exp(logarithm.fromStandard(standard)));
    }

    @Override
    public double logDensity(double value) {
        double log = Math.log(value);
        return value > 0 && support.contains(value) ? logarithm.logDensity(log) - log : Double.NEGATIVE_INFINITY;
    }
}
