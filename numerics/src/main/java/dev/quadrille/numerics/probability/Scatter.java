package dev.quadrille.numerics.probability;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The totals of independent random vectors, with their standard errors. */
public final class Scatter {
    private final double[] sums;
    private final double[] squares;
    private int count;
    private int largestPart;
    private double largestEntry;

    public Scatter(int length) {
        sums = new double[length];
        squares = new double[length];
    }

    public void add(double factor, double[] vector) {
        count++;
        for (int i = 0; i < sums.length; i++) {
            double value = factor * vector[i];
            sums[i] += value;
            squares[i] += value * value;
            if (Math.abs(value) > largestEntry) {
                largestEntry = Math.abs(value);
                largestPart = count - 1;
            }
        }
    }

    /** For each entry, the size of its total plus some standard errors of that total. */
    public double[] bounds(double standardErrors) {
        double[] bounds = new double[sums.length];
        Arrays.setAll(bounds, i -> Math.abs(sums[i]) + standardErrors * standardError(i));
        return bounds;
    }

    public double largestStandardError() {
        return largest(
                IntStream.range(0, sums.length).mapToDouble(this::standardError).toArray());
    }

    /** Which vector had the largest entry. */
    public int largestPart() {
        return largestPart;
    }

    private double standardError(int i) {
        return Math.sqrt(Math.max(0, squares[i] - sums[i] * sums[i] / count) * count / (count - 1));
    }

    /** Infinite if a value is NaN. */
    public static double largest(double[] bounds) {
        double largest = 0;
        for (double bound : bounds) {
            largest = Math.max(largest, bound);
        }
        return Double.isNaN(largest) ? Double.POSITIVE_INFINITY : largest;
    }
}
