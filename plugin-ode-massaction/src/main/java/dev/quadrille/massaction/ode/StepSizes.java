package dev.quadrille.massaction.ode;

/** Chooses step sizes by Gustafsson's predictive rule (Hairer and Wanner, Solving ODEs II, section IV.8). */
final class StepSizes {
    private static final double SAFETY = 0.85;
    private static final double MOST_GROWTH = 6;
    private static final double MOST_SHRINKING = 0.15;
    /** The share of the fastest time scale, and of the whole span, that a first step may take. */
    private static final double FIRST_OF_SCALE = 0.05;

    private static final double FIRST_OF_SPAN = 1e-3;
    private static final long BITS_OF_ONE = Double.doubleToRawLongBits(1);

    private double wanted;
    private double lastSize;
    private double lastFactor;
    private boolean rejected;

    double wanted() {
        return wanted;
    }

    /** Begins anew, where f has jumped. */
    void restart(double span, double[] state, double[] floors, Balance.View view) {
        wanted = FIRST_OF_SPAN * span;
        for (int i = 0; i < state.length; i++) {
            double speed = Math.abs(view.derivatives()[i]);
            double size = Math.abs(state[i]);
            double rate = Math.max(speed > 0 ? Math.abs(view.diagonal()[i]) : 0, size > floors[i] ? speed / size : 0);
            if (Double.isFinite(rate) && rate * wanted > FIRST_OF_SCALE) {
                wanted = FIRST_OF_SCALE / rate;
            }
        }
        lastSize = 0;
        rejected = false;
    }

    /** The error is squared and over its tolerance, here and in {@link #reject}. */
    void accept(double size, double error) {
        double factor = factor(error);
        double growth = factor;
        // Errors that are mere rounding show no trend.
        if (lastSize > 0 && factor < 2 && lastFactor < 2 && size >= wanted) {
            growth *= Math.max(0.5, Math.min(1, size * factor / (lastSize * lastFactor)));
        }
        double most = rejected ? size : Math.max(MOST_GROWTH * size, wanted);
        wanted = factor > MOST_GROWTH || growth * size > most ? most : growth * size;
        lastSize = size;
        lastFactor = factor;
        rejected = false;
    }

    void reject(double size, double error) {
        wanted = size * (Double.isFinite(error) ? Math.max(MOST_SHRINKING, factor(error)) : MOST_SHRINKING);
        rejected = true;
    }

    /** The power -1/10 within 7%, since a number's bits are nearly its logarithm. Math.pow would take a third of a small system's time. */
    private static double factor(double error) {
        return SAFETY * Double.longBitsToDouble(BITS_OF_ONE - (Double.doubleToRawLongBits(error) - BITS_OF_ONE) / 10);
    }
}
