package dev.quadrille.quadrature.grid;

import java.util.Comparator;
import java.util.stream.IntStream;

/** Dense tensors in flat arrays, the last side varying fastest. */
public final class Tensors {
    private Tensors() {}

    /** The outer product of the factors. */
    public static double[] product(double[][] factors) {
        double[] product = {1};
        for (int side = factors.length - 1; side >= 0; side--) {
            double[] factor = factors[side];
            double[] longer = new double[factor.length * product.length];
            for (int i = 0, at = 0; i < factor.length; i++) {
                for (double inner : product) {
                    longer[at++] = factor[i] * inner;
                }
            }
            product = longer;
        }
        return product;
    }

    /** Sums the first side away against the weights. */
    public static double[] contract(double[] weights, double[] tensor) {
        int inner = tensor.length / weights.length;
        double[] sums = new double[inner];
        for (int i = 0; i < weights.length; i++) {
            addScaled(weights[i], tensor, i * inner, sums, 0, inner);
        }
        return sums;
    }

    /** Multiplies one side by a matrix; {@code outer} is the size of the sides before it. */
    public static double[] transform(double[][] matrix, double[] tensor, int outer) {
        int columns = matrix[0].length;
        int inner = tensor.length / outer / columns;
        double[] result = new double[outer * matrix.length * inner];
        for (int o = 0; o < outer; o++) {
            for (int row = 0; row < matrix.length; row++) {
                for (int column = 0; column < columns; column++) {
                    addScaled(
                            matrix[row][column],
                            tensor,
                            (o * columns + column) * inner,
                            result,
                            (o * matrix.length + row) * inner,
                            inner);
                }
            }
        }
        return result;
    }

    /** Unlike {@code Loops.addMultiple}, it takes offsets and rounds each product; a factor of 0 skips the source. */
    public static void addScaled(double factor, double[] source, int from, double[] target, int to, int count) {
        if (factor != 0) {
            for (int i = 0; i < count; i++) {
                target[to + i] += factor * source[from + i];
            }
        }
    }

    /** The positions of some values, the largest value's first. */
    public static int[] descending(double[] values) {
        return IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -values[i]))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
