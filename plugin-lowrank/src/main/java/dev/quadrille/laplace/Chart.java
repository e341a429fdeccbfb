package dev.quadrille.laplace;

import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A map from independent inputs to the posterior near one linear model.
 *
 * <p>The variables that the data inform most, the <em>pivots</em>, are drawn last, so that they take up what the others
 * leave. Most of the others then keep their prior. On a curved ridge, {@link Ridge} draws the stiffest pivots from the
 * model itself.
 */
final class Chart {
    /** Variables keep their prior as long as their messages' strengths sum to less than this. */
    private static final double IGNORED_BY_SAMPLING = 0.02;
    /** Quadrature copes with a message up to this strength, and bounds suit it better than a normal input. */
    private static final double[] IGNORED_BY_QUADRATURE = {0.3, 6};

    /** Of so few variables, all normal ones get longer tails: a prediction may grow fast where no datum looks. */
    private static final int FEW = 12;

    /** The stretch of the {@link #guard}, if it has one variable to stretch. */
    private static final double GUARD_STRETCH = 0.3;

    private final LinearModel model;
    private final Conditionals.StandIns standIns;
    /** The last to be drawn comes first. */
    private final int[] order;

    private final Conditionals conditionals;
    private final double[] strengths;
    private final boolean[] moves;
    private final double[] stretches;
    private final @Nullable Ridge ridge;

    private Chart(
            LinearModel model,
            Conditionals.StandIns standIns,
            int[] order,
            Conditionals conditionals,
            double[] strengths,
            double @Nullable [] smoothStretches,
            @Nullable Ridge ridge) {
        this.model = model;
        this.standIns = standIns;
        this.order = order;
        this.conditionals = conditionals;
        this.strengths = strengths;
        this.ridge = ridge;
        moves = new boolean[order.length];
        double ignored = 0;
        int moved = 0;
        for (int rank = order.length - 1; rank >= 0; rank--) {
            int j = order[rank];
            boolean keeps = smoothStretches != null
                    ? strengths[j] < IGNORED_BY_QUADRATURE[model.bounded()[j] ? 1 : 0]
                    : ignored + strengths[j] < IGNORED_BY_SAMPLING && (model.bounded()[j] || order.length > FEW);
            moves[j] = !keeps || rank < followed();
            ignored += moves[j] ? 0 : strengths[j];
            moved += moves[j] ? 1 : 0;
        }
        // The stretch costs each moved variable a few times stretch^2 of the effective sample.
        stretches = smoothStretches != null ? smoothStretches : new double[order.length];
        if (smoothStretches == null) {
            Arrays.fill(stretches, Math.min(0.04, 0.07 / Math.sqrt(Math.max(1, moved))));
        }
    }

    static Chart of(LinearModel model) {
        return of(
                model, Arrays.stream(model.columns()).mapToDouble(Vectors::norm).toArray());
    }

    /** @param steadySlopes each variable's least slope over the posterior; where that vanishes, a ridge folds */
    static Chart of(LinearModel model, double[] steadySlopes) {
        Conditionals.StandIns standIns = Conditionals.StandIns.of(model);
        int[] order = order(model, standIns, steadySlopes);
        Conditionals conditionals = new Conditionals(model, standIns, order);
        double[] strengths = new double[order.length];
        double[] state = conditionals.begin();
        for (int rank = order.length - 1; rank >= 0; rank--) {
            int j = order[rank];
            Conditional law = conditionals.of(j, state);
            double slope = conditionals.slopeAtZero(j, state);
            strengths[j] = (conditionals.precision(j) + slope * slope) / (model.bounded()[j] ? 3 : 1);
            conditionals.settle(j, model.bounded()[j] && strengths[j] < 1 ? 0 : law.mode(), state);
        }
        return new Chart(model, standIns, order, conditionals, strengths, null, null);
    }

    /** The chart of a model without data. */
    static Chart prior(Landscape landscape) {
        int dimension = landscape.dimension();
        boolean[] bounded = new boolean[dimension];
        for (int j = 0; j < dimension; j++) {
            bounded[j] = landscape.isBounded(j);
        }
        return of(LinearModel.of(
                new double[dimension], bounded, new double[0], new double[dimension][0], new double[dimension]));
    }

    /**
     * The prior, with longer tails in the normal variables that the data inform. A share of it bounds a mixture's weights.
     * Where the likelihood levels off, the posterior has the prior's own tails, which draws from the prior meet too seldom.
     */
    static Chart guard(Landscape landscape, List<Chart> charts) {
        Chart prior = prior(landscape);
        double[] strengths = new double[landscape.dimension()];
        for (Chart chart : charts) {
            Arrays.setAll(strengths, j -> landscape.isBounded(j) ? 0 : Math.max(strengths[j], chart.strengths[j]));
        }
        long informed = Arrays.stream(strengths)
                .filter(strength -> strength >= IGNORED_BY_QUADRATURE[0])
                .count();
        double[] stretches = new double[strengths.length];
        Arrays.fill(stretches, GUARD_STRETCH / Math.sqrt((double) Math.max(1, informed)));
        return new Chart(
                prior.model, prior.standIns, charts.getFirst().order, prior.conditionals, strengths, stretches, null);
    }

    /** Pivots as in a pivoted QR factorisation, as long as they are informed; then the rest by what is left of them. */
    private static int[] order(LinearModel model, Conditionals.StandIns standIns, double[] steadySlopes) {
        Covariance covariance = new Covariance(model.residuals().length);
        List<Integer> rest =
                new ArrayList<>(IntStream.range(0, model.variables()).boxed().toList());
        double[] left = new double[rest.size()];
        Arrays.setAll(left, j -> standIns.variances()[j] * Vectors.dot(model.columns()[j], model.columns()[j]));
        double[] steadiness = new double[left.length];
        Arrays.setAll(
                steadiness,
                j -> Math.clamp(steadySlopes[j] / (Vectors.norm(model.columns()[j]) + Double.MIN_NORMAL), 0.1, 1));
        List<Integer> order = new ArrayList<>();
        while (!rest.isEmpty()) {
            rest.sort(Comparator.comparingDouble(j -> -left[j] * steadiness[j] * steadiness[j]));
            int pivot = rest.getFirst();
            if (left[pivot] < 0.1 || order.size() >= model.residuals().length) {
                break;
            }
            order.add(rest.removeFirst());
            // Sherman and Morrison; where that cancels too far, what is left is found afresh.
            double[] gain = covariance.solve(model.columns()[pivot]);
            covariance.add(standIns.variances()[pivot], model.columns()[pivot]);
            for (int j : rest) {
                double overlap = Vectors.dot(gain, model.columns()[j]);
                double after = left[j]
                        - standIns.variances()[j] * standIns.variances()[pivot] * overlap * overlap / (1 + left[pivot]);
                left[j] = after > 1e-4 * left[j]
                        ? after
                        : standIns.variances()[j] * Math.pow(Vectors.norm(covariance.whiten(model.columns()[j])), 2);
            }
        }
        order.addAll(rest);
        return order.stream().mapToInt(Integer::intValue).toArray();
    }

    /** The variant whose first pivots follow the model's own ridge. */
    Chart following(int pivots, double tolerance) {
        int[] variables = Arrays.copyOf(order, pivots);
        return new Chart(
                model,
                standIns,
                order,
                conditionals,
                strengths,
                null,
                new Ridge(variables, standIns.select(variables), tolerance));
    }

    /** The variant for quadrature, with a stretch for each variable. */
    Chart smooth(double[] smoothStretches) {
        return new Chart(model, standIns, order, conditionals, strengths, smoothStretches, ridge);
    }

    /** How many leading pivots the data narrow by at least this factor; at most all but one. */
    int pivotsNarrowedBy(double factor) {
        int pivots = 0;
        while (pivots < order.length - 1
                && conditionals.precision(order[pivots]) * standIns.variances()[order[pivots]] > factor * factor) {
            pivots++;
        }
        return pivots;
    }

    private int followed() {
        return ridge == null ? 0 : ridge.pivots().length;
    }

    LinearModel model() {
        return model;
    }

    int[] order() {
        return order.clone();
    }

    boolean moves(int variable) {
        return moves[variable];
    }

    /** Random points of the standard variables from this chart. */
    double[][] sample(int count, Landscape landscape, RandomGenerator random) {
        double[][] points = new double[count][order.length];
        for (double[] point : points) {
            Arrays.setAll(
                    point, j -> moves[j] || !model.bounded()[j] ? random.nextGaussian() : random.nextDouble(-1, 1));
        }
        logRatios(points, true, landscape);
        return points;
    }

    int mostSolvesPerPoint() {
        return ridge == null ? 0 : ridge.mostSolvesPerPoint();
    }

    /**
     * The log of this chart's density over the prior's at each point.
     *
     * @param draws whether the points are inputs, to be mapped in place first
     */
    double[] logRatios(double[][] points, boolean draws, Landscape landscape) {
        double[] logRatios = new double[points.length];
        double[][] guesses = new double[ridge == null ? 0 : points.length][];
        for (int p = 0; p < points.length; p++) {
            double[] state = conditionals.begin();
            for (int rank = order.length - 1; rank >= followed(); rank--) {
                int j = order[rank];
                logRatios[p] += moves[j] ? conditionals.of(j, state).visit(points[p], j, draws, stretches[j]) : 0;
                conditionals.settle(j, points[p][j], state);
            }
            if (ridge != null) {
                guesses[p] = points[p].clone();
                for (int rank = followed() - 1; rank >= 0; rank--) {
                    int j = order[rank];
                    guesses[p][j] = Ridge.within(conditionals.of(j, state).mode(), model.origin()[j]);
                    conditionals.settle(j, guesses[p][j], state);
                }
            }
        }
        if (ridge != null) {
            ridge.finish(points, guesses, draws, stretches, landscape, logRatios);
        }
        return logRatios;
    }
}
