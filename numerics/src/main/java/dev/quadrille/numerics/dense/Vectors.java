package dev.quadrille.numerics.dense;

import dev.quadrille.numerics.kernel.Loops;
import java.util.random.RandomGenerator;

/** Products with tall, thin matrices, held as arrays of their long vectors. */
public final class Vectors {
    /** So many entries of a hundred vectors stay in the cache. */
    private static final int TILE = 1024;

    private Vectors() {}

    public static double dot(double[] a, double[] b) {
        double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
        int i = 0;
        for (; i < a.length - 3; i += 4) {
            s0 = Math.fma(a[i], b[i], s0);
            s1 = Math.fma(a[i + 1], b[i + 1], s1);
            s2 = Math.fma(a[i + 2], b[i + 2], s2);
            s3 = Math.fma(a[i + 3], b[i + 3], s3);
        }
        for (; i < a.length; i++) {
            s0 = Math.fma(a[i], b[i], s0);
        }
        return (s0 + s1) + (s2 + s3);
    }

    public static double norm(double[] a) {
        return Math.sqrt(dot(a, a));
    }

    /** The Frobenius norm. */
    public static double norm(double[][] vectors) {
        double sum = 0;
        for (double[] vector : vectors) {
            sum += dot(vector, vector);
        }
        return Math.sqrt(sum);
    }

    /** Independent standard normal values. */
    public static double[] gaussian(int length, RandomGenerator random) {
        double[] values = new double[length];
        for (int i = 0; i < length; i++) {
            values[i] = random.nextGaussian();
        }
        return values;
    }

    /** Multiplies a vector in place, and returns it. */
    public static double[] scale(double[] a, double factor) {
        for (int i = 0; i < a.length; i++) {
            a[i] *= factor;
        }
        return a;
    }

    /** Adds a multiple of b to a, and returns a. */
    public static double[] add(double[] a, double multiple, double[] b) {
        Loops.addMultiple(a, b, multiple, 0, a.length);
        return a;
    }

    /** The products of x with the first {@code count} vectors. */
    public static double[] dots(double[][] vectors, int count, double[] x) {
        double[] dots = new double[count];
        int k = 0;
        for (; k + 4 <= count; k += 4) {
            fourDots(vectors, k, x, dots);
        }
        for (; k < count; k++) {
            dots[k] = dot(vectors[k], x);
        }
        return dots;
    }

    private static void fourDots(double[][] vectors, int k, double[] x, double[] dots) {
        double[] a = vectors[k], b = vectors[k + 1], c = vectors[k + 2], d = vectors[k + 3];
        double a0 = 0, b0 = 0, c0 = 0, d0 = 0;
        double a1 = 0, b1 = 0, c1 = 0, d1 = 0;
        int i = 0;
        for (; i < x.length - 1; i += 2) {
            double even = x[i], odd = x[i + 1];
            a0 = Math.fma(a[i], even, a0);
            b0 = Math.fma(b[i], even, b0);
            c0 = Math.fma(c[i], even, c0);
            d0 = Math.fma(d[i], even, d0);
            a1 = Math.fma(a[i + 1], odd, a1);
            b1 = Math.fma(b[i + 1], odd, b1);
            c1 = Math.fma(c[i + 1], odd, c1);
            d1 = Math.fma(d[i + 1], odd, d1);
        }
        boolean rest = i < x.length;
        dots[k] = a0 + a1 + (rest ? a[i] * x[i] : 0);
        dots[k + 1] = b0 + b1 + (rest ? b[i] * x[i] : 0);
        dots[k + 2] = c0 + c1 + (rest ? c[i] * x[i] : 0);
        dots[k + 3] = d0 + d1 + (rest ? d[i] * x[i] : 0);
    }

    /** Entry (i, j) is the product of left[i] and right[j]. */
    public static double[][] dots(double[][] left, double[][] right) {
        double[][] dots = new double[left.length][];
        int i = 0;
        for (; i + 4 <= left.length; i += 4) {
            for (int k = i; k < i + 4; k++) {
                dots[k] = new double[right.length];
            }
            int j = 0;
            for (; j + 4 <= right.length; j += 4) {
                for (int from = 0; from < left[i].length; from += TILE) {
                    sixteenDots(left, i, right, j, from, Math.min(from + TILE, left[i].length), dots);
                }
            }
            for (; j < right.length; j++) {
                for (int k = i; k < i + 4; k++) {
                    dots[k][j] = dot(left[k], right[j]);
                }
            }
        }
        for (; i < left.length; i++) {
            dots[i] = dots(right, right.length, left[i]);
        }
        return dots;
    }

    private static void sixteenDots(
            double[][] left, int i, double[][] right, int j, int from, int to, double[][] dots) {
        double[] a = left[i], b = left[i + 1], c = left[i + 2], d = left[i + 3];
        double[] r0 = right[j], r1 = right[j + 1], r2 = right[j + 2], r3 = right[j + 3];
        double a0 = 0, a1 = 0, a2 = 0, a3 = 0, b0 = 0, b1 = 0, b2 = 0, b3 = 0;
        double c0 = 0, c1 = 0, c2 = 0, c3 = 0, d0 = 0, d1 = 0, d2 = 0, d3 = 0;
        for (int p = from; p < to; p++) {
            double x0 = r0[p], x1 = r1[p], x2 = r2[p], x3 = r3[p];
            double y = a[p];
            a0 = Math.fma(y, x0, a0);
            a1 = Math.fma(y, x1, a1);
            a2 = Math.fma(y, x2, a2);
            a3 = Math.fma(y, x3, a3);
            y = b[p];
            b0 = Math.fma(y, x0, b0);
            b1 = Math.fma(y, x1, b1);
            b2 = Math.fma(y, x2, b2);
            b3 = Math.fma(y, x3, b3);
            y = c[p];
            c0 = Math.fma(y, x0, c0);
            c1 = Math.fma(y, x1, c1);
            c2 = Math.fma(y, x2, c2);
            c3 = Math.fma(y, x3, c3);
            y = d[p];
            d0 = Math.fma(y, x0, d0);
            d1 = Math.fma(y, x1, d1);
            d2 = Math.fma(y, x2, d2);
            d3 = Math.fma(y, x3, d3);
        }
        addFour(dots[i], j, a0, a1, a2, a3);
        addFour(dots[i + 1], j, b0, b1, b2, b3);
        addFour(dots[i + 2], j, c0, c1, c2, c3);
        addFour(dots[i + 3], j, d0, d1, d2, d3);
    }

    private static void addFour(double[] row, int at, double s0, double s1, double s2, double s3) {
        row[at] += s0;
        row[at + 1] += s1;
        row[at + 2] += s2;
        row[at + 3] += s3;
    }

    /** The sum of weights[k] times vectors[k], over the weights. */
    public static double[] combination(double[] weights, double[][] vectors, int length) {
        return combinations(new double[][] {weights}, vectors, length)[0];
    }

    /** A {@link #combination} for each row of weights: the matrix product, where the vectors are rows. */
    public static double[][] combinations(double[][] weights, double[][] vectors, int length) {
        return addCombinations(new double[weights.length][length], weights, vectors);
    }

    /** Adds the {@link #combinations} to the sums, and returns these. */
    public static double[][] addCombinations(double[][] sums, double[][] weights, double[][] vectors) {
        int length = sums.length == 0 ? 0 : sums[0].length;
        for (int from = 0; from < length; from += TILE) {
            for (int i = 0; i < sums.length; i++) {
                Loops.addCombination(
                        sums[i], vectors, weights[i], weights[i].length, from, Math.min(from + TILE, length));
            }
        }
        return sums;
    }
}
