package dev.quadrille.api;

/** The numbers from {@code lower} to {@code upper}; either may be infinite. */
public record Interval(double lower, double upper) {
    public static final Interval REAL_LINE = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    public Interval {
        if (!(lower <= upper)) {
            throw new IllegalArgumentException("[" + lower + ", " + upper + "] is not an interval");
        }
    }

    public boolean contains(double x) {
        return lower <= x && x <= upper;
    }

    public boolean isBounded() {
        return Double.isFinite(lower) && Double.isFinite(upper);
    }

    /** The nearest value in the interval. */
    public double clamp(double x) {
        return Math.max(lower, Math.min(upper, x));
    }

    /** The nearest value that is finite and off the ends, where a model may well divide by zero. */
    public double clampInside(double x) {
        double least = Math.max(Math.nextUp(lower), lower + Double.MIN_NORMAL);
        double most = Math.min(Math.nextDown(upper), upper - Double.MIN_NORMAL);
        return Math.max(least, Math.min(most, x));
    }
}
