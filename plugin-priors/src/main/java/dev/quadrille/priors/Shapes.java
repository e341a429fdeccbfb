package dev.quadrille.priors;

import dev.quadrille.api.Setting;

/** The shape parameters of the gamma and beta laws. */
final class Shapes {
    private static final double LEAST = 1e-3;
    private static final double MOST = 1e6;

    private Shapes() {}

    static Setting<Double> setting(String key, String help) {
        String range = "number from 0.001 to 1e6";
        return Setting.of(key, help, range, value -> {
            if (value.number() < LEAST || value.number() > MOST) {
                throw value.mustBe("a " + range);
            }
            return value.number();
        });
    }

    /** The log of base^(shape - 1), with 0^0 = 1. */
    static double logPower(double base, double shape) {
        return shape == 1 ? 0 : (shape - 1) * Math.log(base);
    }
}
