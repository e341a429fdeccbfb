package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Marginal;
import dev.quadrille.quadrature.grid.Projection;
import dev.quadrille.quadrature.grid.SparseGrid;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Each index's contribution Delta_nu to every integral, and their sums. */
final class Surpluses {
    /** A point whose log density exceeds that of the reference by this much becomes the new reference. */
    private static final double BETTER_FIT = 2;
    /**
     * A parameter is tracked once the prior's spread about the posterior mean exceeds the posterior's by this factor in
     * variance, since product integration amplifies errors by about as much. It is released at half of that.
     */
    private static final double INFORMED = 10;

    private final RunContext run;
    private final SparseGrid grid;
    private final IndexSet indices;
    private final boolean tracksPredictions;
    private Integrands integrands;
    private int bestPoint;
    private double leastDepth;

    private double[] theta = {};
    private final List<double[]> selected = new ArrayList<>();
    private final List<double[]> surpluses = new ArrayList<>();
    private final List<double[]> details = new ArrayList<>();
    private boolean detailed;

    private double[] totals;
    private final double[] marginalTotals;

    /** The grid's first point must be solved. */
    Surpluses(RunContext run, SparseGrid grid) {
        this.run = run;
        this.grid = grid;
        indices = grid.indices();
        tracksPredictions = run.goal().controls(Goal.Control.PREDICTIONS);
        marginalTotals = new double[2 * indices.dimension()];
        leastDepth = grid.depth(0);
        integrands = aboutBestPoint(toTrack(null));
        totals = new double[integrands.count()];
    }

    /** Takes in the newly solved indices, after choosing the integrands afresh where the solves call for it. */
    Posterior update() {
        for (int point = selected.size(); point < indices.points(); point++) {
            // The depth is never below the misfit.
            if (grid.sample(point).misfit() < leastDepth && grid.depth(point) < leastDepth) {
                bestPoint = point;
                leastDepth = grid.depth(point);
            }
        }
        if (leastDepth < integrands.shift() - BETTER_FIT) {
            restart(integrands.parameters());
        }
        Posterior posterior = extend();
        int[] informed = toTrack(posterior);
        if (!Arrays.equals(informed, integrands.parameters())) {
            restart(informed);
            posterior = extend();
        }
        return posterior;
    }

    /** Takes in the newly solved indices under the present integrands. */
    Posterior extend() {
        if (theta.length < indices.points()) {
            theta = Arrays.copyOf(theta, Math.max(indices.points(), theta.length + theta.length / 2));
        }
        double[] point = new double[indices.dimension()];
        for (int number = selected.size(); number < indices.points(); number++) {
            theta[number] = integrands.theta(grid.sample(number));
            if (integrands.parameters().length > 0) {
                grid.write(number, point);
            }
            selected.add(integrands.select(point));
        }
        while (surpluses.size() < indices.size()) {
            take(indices.get(surpluses.size()));
        }
        while (detailed && details.size() < indices.size()) {
            details.add(measureDetail(indices.get(details.size())));
        }
        return new Posterior(run, grid, integrands, totals, marginalTotals);
    }

    private void restart(int[] parameters) {
        integrands = aboutBestPoint(parameters);
        selected.clear();
        surpluses.clear();
        details.clear();
        totals = new double[integrands.count()];
        Arrays.fill(marginalTotals, 0);
    }

    private Integrands aboutBestPoint(int[] parameters) {
        double[] point = new double[indices.dimension()];
        grid.write(bestPoint, point);
        return Integrands.about(leastDepth, grid.sample(bestPoint).outputs(), point, tracksPredictions, parameters);
    }

    private int[] toTrack(@Nullable Posterior posterior) {
        int[] parameters = new int[indices.dimension()];
        int count = 0;
        for (int j = 0; j < parameters.length; j++) {
            Marginal marginal = grid.marginal(j);
            if (marginal == null
                    || !marginal.isResolved(run.goal().tolerance())
                    || (posterior != null && isInformed(marginal, posterior, j))) {
                parameters[count++] = j;
            }
        }
        return Arrays.copyOf(parameters, count);
    }

    private boolean isInformed(Marginal marginal, Posterior posterior, int j) {
        if (indices.root().child(j) == null || Double.isNaN(posterior.logZ())) {
            return posterior.isTracked(j);
        }
        double shift = posterior.parameter(j).mean() - marginal.mean();
        double limit = posterior.isTracked(j) ? INFORMED / 2 : INFORMED;
        return marginal.variance() + shift * shift
                > limit * posterior.parameter(j).variance();
    }

    private void take(Index index) {
        double[][] differences = new double[index.slots()][];
        double[][][] marginal = new double[index.slots()][][];
        for (int slot = 0; slot < differences.length; slot++) {
            differences[slot] = indices.level(index, slot).difference();
            Marginal law = grid.marginal(index.dimensions[slot]);
            marginal[slot] = law == null ? new double[0][] : law.differences(index.levels[slot]);
        }
        double[] surplus = apply(index, differences, marginal);
        Tensors.addScaled(1, surplus, 0, totals, 0, totals.length);
        for (int slot = 0; slot < differences.length; slot++) {
            Tensors.addScaled(1, surplus, totals.length + 2 * slot, marginalTotals, 2 * index.dimensions[slot], 2);
        }
        surpluses.add(surplus);
    }

    /**
     * Like the surplus, but with the index's leading polynomial coefficients in place of differences of quadratures. It
     * is larger at high levels, where a rule integrates much that its polynomial does not resolve.
     */
    private double[] measureDetail(Index index) {
        if (index.totalLevel() == index.slots()) {
            return surplus(index);
        }
        double[][] even = new double[index.slots()][];
        double[][][] odd = new double[index.slots()][0][];
        for (int slot = 0; slot < even.length; slot++) {
            int level = index.levels[slot];
            Projection projection = indices.axis(index.dimensions[slot]).projection(level);
            even[slot] = Objects.requireNonNullElse(
                    projection.firstNew(level, 0), indices.level(index, slot).difference());
            Marginal marginal = grid.marginal(index.dimensions[slot]);
            double[] first = projection.firstNew(level, 1);
            if (marginal != null && first != null) {
                odd[slot] = new double[][] {new double[first.length]};
                Tensors.addScaled(Math.sqrt(marginal.variance()), first, 0, odd[slot][0], 0, first.length);
            }
        }
        return apply(index, even, odd);
    }

    /**
     * Applies a product of weights to the integrands; and to Theta, with each slot's weights replaced in turn by that
     * slot's marginal ones.
     */
    private double[] apply(Index index, double[][] weights, double[][][] marginal) {
        int count = integrands.count();
        double[] sums = new double[count + 2 * index.slots()];
        int[] points = indices.tensorPoints(index);
        double[] values = new double[points.length];
        for (int i = 0; i < points.length; i++) {
            values[i] = theta[points[i]];
        }
        if (count > 1) {
            double[] product = Tensors.product(weights);
            for (int i = 0; i < points.length; i++) {
                integrands.add(product[i] * values[i], grid.sample(points[i]), selected.get(points[i]), sums, 0);
            }
        }
        for (int slot = 0; slot < weights.length; slot++) {
            for (int g = 0; g < marginal[slot].length; g++) {
                double[] rest = Tensors.contract(marginal[slot][g], values);
                for (int later = slot + 1; later < weights.length; later++) {
                    rest = Tensors.contract(weights[later], rest);
                }
                sums[count + 2 * slot + g] = rest[0];
            }
            values = Tensors.contract(weights[slot], values);
        }
        sums[0] = values[0];
        return sums;
    }

    /** The integrands' surpluses, then those of Theta g1 and Theta g2 for each slot. */
    double[] surplus(Index index) {
        return surpluses.get(index.ordinal);
    }

    /** From now on, sizes also say what the checking polynomial lacks. */
    void measureDetails() {
        detailed = true;
    }

    /** In the layout of a surplus; null until details are measured. */
    double @Nullable [] detail(Index index) {
        return detailed ? details.get(index.ordinal) : null;
    }

    /** The point of highest posterior density. */
    int bestPoint() {
        return bestPoint;
    }

    /** Adds a grid point's integrands to {@code sums}, starting at {@code at}. */
    void addIntegrands(int point, double[] sums, int at) {
        integrands.add(theta[point], grid.sample(point), selected.get(point), sums, at);
    }
}
