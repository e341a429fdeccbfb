package dev.quadrille.parabolic;

import dev.quadrille.api.Settings;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.kernel.Loops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The right-hand sides b_n of the steps (M + tau K) q_n = M q_(n-1) + b_n, taken from q = 0: tau times the source's
 * load, and M times the initial state at the first step. Immutable once built.
 */
final class Forcing {
    /** The most cells times steps at which a source is sampled pair by pair. */
    private static final long MOST_SAMPLES = 1L << 31;

    private final Grid grid;
    private final int steps;
    private final Settings settings;
    private final Formula source;
    private final double[] places;
    private final double[] initial;
    private final List<Product> products = new ArrayList<>();
    private final double[] sizes;
    private final boolean lowRank;
    /** The loads of a source of no low rank, as far as there is room to keep them. */
    private final double[][] table;

    /** @param steps how many are needed */
    Forcing(Grid grid, int steps, Settings settings) {
        this.grid = grid;
        this.steps = steps;
        this.settings = settings;
        source = settings.get(ParabolicModel.SOURCE);
        places = grid.gaussPoints();
        initial = initialState(grid, settings);
        double[] times = new double[steps];
        Arrays.setAll(times, n -> grid.time(n + 1));
        sizes = new double[steps];
        Optional<List<Product>> terms = Separation.of(source.expression(), times, places)
                .map(sum -> sum.stream().map(this::integrate).toList())
                .or(this::approximate);
        lowRank = terms.isPresent();
        long room = Runtime.getRuntime().maxMemory() / 4 / (Double.BYTES * (grid.cells() + 4L));
        table = new double[lowRank ? 0 : (int) Math.min(steps, room)][];
        for (int n = 0; n < steps && !lowRank; n++) {
            double[] load = measure(n);
            if (n < table.length) {
                table[n] = load;
            }
        }
        if (steps > 0) {
            products.add(impulse());
            sizes[0] += meanMagnitude(initial);
        }
        terms.ifPresent(products::addAll);
        products.removeIf(product -> product.size() == 0);
        products.sort(Comparator.comparingDouble(product -> -product.size()));
    }

    private static double[] initialState(Grid grid, Settings settings) {
        Formula formula = settings.get(ParabolicModel.INITIAL);
        double[] state = new double[grid.cells() + 1];
        for (int node = 1; node < grid.cells(); node++) {
            double x = (double) node / grid.cells();
            state[node] = formula.evaluate(x);
            if (!Double.isFinite(state[node])) {
                throw settings.error(
                        ParabolicModel.INITIAL, "is " + state[node] + " at x = " + x + "; it must be finite");
            }
        }
        return state;
    }

    private Product impulse() {
        double[] time = new double[steps];
        time[0] = 1;
        double[] mass = new double[initial.length];
        for (int node = 1; node < grid.cells(); node++) {
            mass[node] = initial[node - 1] + 4 * initial[node] + initial[node + 1];
        }
        return new Product(time, mass);
    }

    private Optional<List<Product>> approximate() {
        if ((long) steps * grid.cells() > MOST_SAMPLES) {
            throw settings.error(
                    ParabolicModel.SOURCE,
                    "is not written as a sum of finite products g(t) * h(x), so cells times steps may be at most "
                            + MOST_SAMPLES + "; write it so, or use fewer cells or steps");
        }
        return CrossApproximation.of(steps, this::measure);
    }

    /** The loads of a product given at the Gauss points; adds to their sizes. */
    private Product integrate(Product term) {
        double[] time = Product.scaled(term.time(), grid.tau());
        double size = meanMagnitude(term.space());
        for (int n = 0; n < steps; n++) {
            sizes[n] += size * Math.abs(time[n]);
        }
        return new Product(time, grid.load(term.space()));
    }

    /** The load of step n + 1; notes its size. */
    private double[] measure(int n) {
        double[] values = sample(n);
        sizes[n] = meanMagnitude(values);
        return grid.load(values);
    }

    /** Tau times the source at the Gauss points at step n + 1. */
    private double[] sample(int n) {
        double[] arguments = {grid.time(n + 1), 0};
        double[] values = new double[places.length];
        double tau = grid.tau();
        for (int i = 0; i < places.length; i++) {
            arguments[1] = places[i];
            double value = source.evaluate(arguments);
            if (!Double.isFinite(value)) {
                throw settings.error(
                        ParabolicModel.SOURCE,
                        "is " + value + " at t = " + arguments[0] + ", x = " + places[i] + "; it must be finite");
            }
            values[i] = tau * value;
        }
        return values;
    }

    /** The state at t = 0, at every node. */
    double[] initial() {
        return initial;
    }

    /** All right-hand sides as products, the largest first, if a few make them up. */
    Optional<List<Product>> products() {
        return lowRank ? Optional.of(products) : Optional.empty();
    }

    /** Writes the right-hand side of a step, counted from 1. */
    void load(int step, double[] load) {
        int n = step - 1;
        if (lowRank) {
            Arrays.fill(load, 0);
        } else {
            System.arraycopy(n < table.length ? table[n] : grid.load(sample(n)), 0, load, 0, load.length);
        }
        for (Product product : products) {
            if (product.time()[n] != 0) {
                Loops.addMultiple(load, product.space(), product.time()[n], 0, load.length);
            }
        }
    }

    /** For each step, the mean magnitude of what it adds to the state. */
    double[] sizes() {
        return sizes;
    }

    private static double meanMagnitude(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += Math.abs(value);
        }
        return sum / values.length;
    }
}
