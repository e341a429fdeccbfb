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
    private double careful;
    private double lastSize;
    private double lastFactor;
    private boolean rejected;

    /** For a step from which nothing is read, so that only its lasting error counts. */
    double wanted() {
        return wanted;
    }

    /** For any other step; never longer. */
    double careful() {
        return careful;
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
        careful = wanted;
        lastSize = 0;
        rejected = false;
    }

    /** Errors are squared and over their tolerance: the whole error, and the part that lasts. */
    void accept(double size, double error, double lasting) {
        double factor = factor(lasting);
        double growth = factor;
        // Errors that are mere rounding show no trend.
        if (lastSize > 0 && factor < 2 && lastFactor < 2 && size >= wanted) {
            growth *= Math.clamp(size * factor / (lastSize * lastFactor), 0.5, 1);
        }
        double most = rejected ? size : Math.max(MOST_GROWTH * size, wanted);
        wanted = factor > MOST_GROWTH || growth * size > most ? most : growth * size;
        double care = carefulFactor(error);
        careful = Math.min(wanted, care > MOST_GROWTH ? Math.max(careful, MOST_GROWTH * size) : care * size);
        lastSize = size;
        lastFactor = factor;
        rejected = false;
    }

    void reject(double size, double error, double lasting) {
        if (!(lasting <= 1)) {
            wanted = size * (Double.isFinite(lasting) ? Math.max(MOST_SHRINKING, factor(lasting)) : MOST_SHRINKING);
            rejected = true;
        }
        careful = Math.min(wanted, size * Math.max(MOST_SHRINKING, Double.isFinite(error) ? carefulFactor(error) : 0));
    }

    /** The errors of stiff states fall with a lower power of the step. */
    private static double carefulFactor(double error) {
        return factor(error > 1 ? error * Math.sqrt(error) : error);
    }

    /** The power -1/10 within 7%, since a number's bits are nearly its logarithm. Math.pow would take a third of a small system's time. */
    private static double factor(double error) {
        return SAFETY * Double.longBitsToDouble(BITS_OF_ONE - (Double.doubleToRawLongBits(error) - BITS_OF_ONE) / 10);
    }
}
