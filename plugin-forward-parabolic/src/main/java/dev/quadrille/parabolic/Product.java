package dev.quadrille.parabolic;

/** The array with the entries {@code time[n] * space[i]}, where n = 0 is the first step. */
record Product(double[] time, double[] space) {
    static double largest(double[] values) {
        double largest = 0;
        for (double value : values) {
            largest = Math.max(largest, Math.abs(value));
        }
        return largest;
    }

    static double[] scaled(double[] values, double factor) {
        double[] scaled = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            scaled[i] = values[i] * factor;
        }
        return scaled;
    }

    /** The largest entry's magnitude; not finite if any entry is not. */
    double size() {
        return largest(time) * largest(space);
    }
}
