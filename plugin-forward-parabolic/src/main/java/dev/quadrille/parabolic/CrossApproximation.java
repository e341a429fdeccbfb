package dev.quadrille.parabolic;

import dev.quadrille.numerics.kernel.Loops;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Writes a matrix as a short sum of products, by elimination with complete pivoting on a few rows at a time. Every
 * entry is checked, against the size of its own row, so no pulse is too brief or too faint to be seen.
 */
final class CrossApproximation {
    /** The error left in any entry, as a share of its row's largest. */
    private static final double TOLERANCE = 2e-13;
    /** Rows that yield products are taken further while they give way, so that the rows between them pass. */
    private static final double TARGET = 4e-15;

    private static final int MOST_PRODUCTS = 64;
    private static final int ROWS_AT_A_TIME = 128;

    private final int height;
    private final List<Product> products = new ArrayList<>();
    private final int[] pivots = new int[MOST_PRODUCTS];

    /** What the products so far leave of a row. */
    private final class Residual {
        final int row;
        final double[] values;
        final double size;
        int eliminated;
        double error;

        Residual(int row, double[] entries) {
            this.row = row;
            values = entries.clone();
            size = Product.largest(values);
            update();
        }

        void update() {
            for (; eliminated < products.size(); eliminated++) {
                Product product = products.get(eliminated);
                double weight = values[pivots[eliminated]];
                product.time()[row] = weight;
                Loops.addMultiple(values, product.space(), -weight, 0, values.length);
            }
            error = Math.abs(values[peak()]) / Math.max(size, 1e-280);
        }

        int peak() {
            int peak = 0;
            double largest = 0;
            for (int i = 0; i < values.length; i++) {
                if (Math.abs(values[i]) > largest) {
                    largest = Math.abs(values[i]);
                    peak = i;
                }
            }
            return peak;
        }
    }

    private CrossApproximation(int height) {
        this.height = height;
    }

    /** The products, or nothing if too many are needed. Asks for each row at most once. */
    static Optional<List<Product>> of(int height, IntFunction<double[]> rows) {
        CrossApproximation cross = new CrossApproximation(height);
        // Neighbouring rows are nearly equal and would make poor pivots, so each group is spread over all.
        int stride = (height + ROWS_AT_A_TIME - 1) / ROWS_AT_A_TIME;
        for (int first = 0; first < stride; first++) {
            List<Residual> group = new ArrayList<>();
            for (int row = first; row < height; row += stride) {
                group.add(cross.new Residual(row, rows.apply(row)));
            }
            if (!cross.absorb(group)) {
                return Optional.empty();
            }
        }
        return Optional.of(cross.products);
    }

    private boolean absorb(List<Residual> group) {
        double previous = 0;
        while (true) {
            Residual worst = Collections.max(group, Comparator.comparingDouble(residual -> residual.error));
            if (worst.error <= TOLERANCE && (worst.error <= TARGET || worst.error > previous / 2)) {
                return true;
            }
            if (products.size() == MOST_PRODUCTS) {
                return false;
            }
            previous = worst.error;
            int pivot = worst.peak();
            double[] space = worst.values.clone();
            for (int i = 0; i < space.length; i++) {
                space[i] /= worst.values[pivot];
            }
            pivots[products.size()] = pivot;
            products.add(new Product(new double[height], space));
            group.forEach(Residual::update);
        }
    }
}
